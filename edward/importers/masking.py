"""Keys, tokens and passwords are masked in an agent's text before it is stored."""

import re
from functools import cache

MASK = "[secret]"

_VALUE = r"(?![$<{%\[(*])"  # a variable or a placeholder is no secret
_NAME = (
    r"(?:pass(?:word|wd|phrase)|[_-]pass|pwd|secret|token"
    r"|(?:api|access|auth|private|secret|account)[ _.-]?key)"
)
# What detect-secrets has no pattern for: newer vendors, headers, and secrets known only by their label.
_OWN = (
    r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:[^-]|-(?!----)){0,8000}+"
    r"(?:-----END [A-Z0-9 ]*-----)?",
    r"\b(?:sk-|[sr]k_test_|whsec_|github_pat_|glpat-|hf_|gsk_|xai-|pypi-|AIza|xox[a-z]-)"
    r"(?=[\w-]{0,200}[A-Z\d])[\w-]{20,}",
    r"\b\d{8,10}:AA[\w-]{33}",
    r"\b(?:Bearer|Authorization: (?:Basic|Token)) (?P<secret>(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,})",
    rf"://[^\s:/@]{{0,200}}:(?P<secret>{_VALUE}[^\s/]{{1,200}})@",
    rf"""(?i){_NAME}["'\]]{{0,2}} ?(?::=|=>|[:=]) ?(["'`])(?P<secret>{_VALUE}[^\s"'`][^\n"'`]{{3,200}})\1""",
    rf"""(?i){_NAME}(?:["']? ?[:=] ?| is )["'`]?(?P<secret>{_VALUE}"""
    r"""(?=[^\s"'`]{0,200}\d)(?!\d+[.,;]?(?:\s|$))"""
    r"""[^\s"'`()\[\]]{5,200}[^\s"'`()\[\].,;])(?![\w(\[]|\.\w)""",
    rf"(?:PASS(?:WORD|WD)?|SECRET|TOKEN|_KEY|--password)=(?P<secret>{_VALUE}[^\s\"'`]{{4,200}})",
    rf"(?im)pass(?:word|wd|phrase): (?P<secret>{_VALUE}(?!string|boolean|number|required|optional)"
    r"[\w!@#%^&+-]{6,200})$",
)
_DETECTORS = (
    "artifactory.ArtifactoryDetector aws.AWSKeyDetector azure_storage_key.AzureStorageKeyDetector "
    "cloudant.CloudantDetector discord.DiscordBotTokenDetector github_token.GitHubTokenDetector "
    "ibm_cloud_iam.IbmCloudIamDetector ibm_cos_hmac.IbmCosHmacDetector jwt.JwtTokenDetector "
    "mailchimp.MailchimpDetector npm.NpmDetector sendgrid.SendGridDetector slack.SlackDetector "
    "softlayer.SoftlayerDetector square_oauth.SquareOAuthDetector stripe.StripeDetector "
    "twilio.TwilioKeyDetector"
)
# The library is slow to load and to run, and each of its secrets is a long run of such characters.
_LINE_WITH_LONG_WORD = re.compile(r"^.*?[A-Za-z0-9+/_-]{20}.*", re.MULTILINE)
_HINT = re.compile(r"pass|pwd|secret|token|key|://|bearer|authorization|[a-z0-9_-]{20}")
_SHORTEST_KEY = 16


def mask_secrets(text: str) -> str:
    """Only patterns are used: no secret is ever checked against its vendor."""
    if not _HINT.search(text.lower()):
        return text
    for pattern in _OWN:
        text = re.sub(pattern, _mask_own, text)
    return _LINE_WITH_LONG_WORD.sub(_mask_line, text)


def _mask_own(match: re.Match[str]) -> str:
    return _masked(match, "secret" if "secret" in match.re.groupindex else 0)


def _mask_line(match: re.Match[str]) -> str:
    line = match[0]
    for pattern in _library_patterns():
        line = pattern.sub(_mask_found, line)
    return line


def _mask_found(match: re.Match[str]) -> str:
    # A group is the secret in some of the library's patterns, and a mere prefix in others.
    groups = (number for number, found in enumerate(match.groups(), 1) if len(found or "") >= _SHORTEST_KEY)
    return _masked(match, next(groups, 0))


def _masked(match: re.Match[str], group: int | str) -> str:
    start, end = match.span(group)
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]


@cache
def _library_patterns() -> tuple[re.Pattern[str], ...]:
    from pkgutil import resolve_name

    detectors = (resolve_name(f"detect_secrets.plugins.{name}") for name in _DETECTORS.split())
    return tuple(pattern for detector in detectors for pattern in detector.denylist)
