"""Keys, tokens and passwords are masked in an agent's text before it is stored."""

import re
from functools import cache

from edward.model import ASSISTANT

MASK = "[secret]"
# In these, both sides of the conversation are masked, as people paste keys into their prompts.
AGENT_SOURCES = frozenset({"chatgpt", "claude-ai", "claude-code", "mcp-memory", "mem0"})

# Secrets known by their form. detect-secrets has the older vendors.
_BY_FORM = (
    r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:[^-]|-(?!----)){0,8000}+"
    r"(?:-----END [A-Z0-9 ]*-----)?",
    r"\b(?:sk-|[sr]k_test_|whsec_|github_pat_|gl(?:pat|dt|rt|ptt)-|hf_|gsk_|xai-|pypi-|AIza|xox[a-z]-|xapp-"
    r"|npm_|do[opr]_v1_|shp(?:at|ca|pa|ss)_|r8_|pplx-|sbp_|sb_secret_|lin_api_|ntn_|hv[sb]\.|ya29\.|GOCSPX-"
    r"|tskey-|AGE-SECRET-KEY-|figd_|PMAK-|glsa_|dckr_pat_|sntry[su]_|nvapi-|tvly-|pcsk_|lsv2_|ATATT|dp\.pt\.)"
    r"(?=[\w-]{0,200}\d"
    r"|[\w-]{0,200}[a-z][A-Z])(?![a-z\d]{1,12}(?:[-_][a-z\d]{1,12}){3,}(?![\w-]))[\w=-]{20,}",
    r"(?<!\d)\d{8,10}:AA[\w-]{33}",
    r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api(?:/v\d+)?/webhooks|webhook\.office\.com/\w+"
    r"|outlook\.office(?:365)?\.com/webhook|hooks\.zapier\.com/hooks/\w+|hook\.[\w.]{0,20}make\.com"
    r"|maker\.ifttt\.com/[\w/-]{1,80}/key|/bot/v2/hook)/(?P<secret>(?=[\w/@-]{0,200}\d)[\w/@-]{12,})",
    r"(?i)/(?:web)?hooks?/(?:[\w-]{1,40}/){0,3}(?P<secret>(?=[a-z-]{0,60}\d[a-z-]{0,60}\d)[a-z\d-]{24,})",
    r"(?i)\b(?:bearer|authorization\W{1,6}(?:basic|token|bot))[ \t]+[`\"']?"
    r"(?P<secret>(?=[\w.~+/=-]{0,200}(?:[\d=]|(?-i:[a-z][A-Z][a-z]*[A-Z])))[\w.~+/=-]{11,}[\w=])",
    r"://[^\s:/@]{0,200}:(?P<secret>(?![$<{%\[(*]|password@)[^\s/]{1,200})@",
    r"\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{1,100}:(?P<secret>(?![$<{\[])[^\s\"']{3,200})",
    r"\b(?:mysql\w*\b[^\n]{0,200}? -p|sshpass -p ?|(?:docker login|redis-cli)\b[^\n]{0,200}? -[pa] )"
    r"[\"']?(?P<secret>(?![$<{\[-])[^\s\"'`]{4,200})",
    r"(?i)[?&](?:key|sig|signature|auth|x-amz-signature)=(?P<secret>(?=[\w%+/=-]{0,200}\d)[\w%+/=-]{16,})",
)
_PASSWORD = r"pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pass|pwd|pw)|contraseña|mot de passe|senha"
_KEY = (
    r"secret|token|credentials?|(?:api|access|auth|private|secret|account|app|client|master|licen[cs]e"
    r"|signing|encryption|admin|service|role)[ _.-]?key|(?-i:_KEY)"
)
# Secrets known by their label, which may be in bold, in quotes, in a table or on a command line.
_BY_LABEL = (
    rf"(?i)(?:(?P<password>{_PASSWORD})|{_KEY})(?:[_-](?:key|base|value|hash|prod|dev|test|\d))?"
    r"(?P<link>[\"'`\]*_]{0,4}(?: \([^()\n]{1,40}\)\**)?[ \t]{0,40}(?::=|=>|->|→|[:=：|](?![:=]))"
    r"(?:(?:\*\*?|__)(?=\s)|</\w{1,6}>)?[ \t]{0,40}"
    r"|(?: (?:for|to|of|on) [\w .@'-]{1,40}?)? (?:is|was|is now|set to|to|ist|es|est):? "
    r"|>(?=[^<\s]{1,200}</)|[ \t]{1,40}|\((?=[\"']))"
    r"(?=(?P<quote>\*\*`|\*\*|[\"'`“‘]|)(?P<secret>(?<=[\"'`“‘])[^\n\"'`”’]{3,200}(?=[\"'`”’])"
    r"|[^\s\"'`]{3,200}))"
)
_PLACEHOLDER = re.compile(
    r"(?i)\$(?:[{(]|(?-i:[A-Z_]+\d?$|[a-z_]+$))|[<{\[(]|%\w*[%(]|%s$|\W*$|x{3,}"
    r"|[\w-]{0,12}(?:\.\.\.|…)|your[\W_]|.*[\W_]here$|1Password$"
    r"|my[_-][a-z_-]+$"
    r"|(?:https?://|[~.]{0,2}/[\w.-]+/)|(?-i:[A-Z]+(?:_[A-Z]+)+$)"
    r"|(?:str(?:ing)?|bool(?:ean)?|number|text|required|optional|none|null|nil|true|false|undefined|empty"
    r"|password|secret|token|hidden|redacted|unchanged|incorrect|invalid|missing|varchar)$"
)
_CODE = re.compile(r"[A-Za-z_][\w.:>-]*[(\[<]|[A-Za-z_]+\d{0,2}(?:\.[A-Za-z_]+\d{0,2})+$")
# Such as "30-minute", "2nd", "base64-encoded" and "SHA-256".
_WORDS_AND_NUMBERS = re.compile(
    r"[$£€#]?[\d.,:/-]+(?:%|[a-z]{1,4})?(?:-[A-Za-z]+)*|(?i:(?:base|sha|md|utf"
    r"|aes|rsa|erc|bep|oauth)-?\d+[a-z-]*)"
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
# Most text has no secret, and these show it far sooner than the patterns can.
_LABEL_HINTS = ("pass", "pw", "secret", "token", "key", "credential", "contraseña", "senha")
_WORD_SHAPE = bytes(ord(" " if byte <= 32 or byte > 127 else "x") for byte in range(256))
_OPTION = re.compile(r"-(?:[pua]|----begin)(?<![\w]-.)")
_LONG_WORD = b"x" * 20
_SHORTEST_KEY = 16
_LONGEST_READ = 200  # of a labelled value
_REST_OF_WORD = re.compile(r"[^\s\"'`]+")


def is_agent_text(source: str | None, speaker: str | None) -> bool:
    return source in AGENT_SOURCES or speaker == ASSISTANT


def mask_secrets(text: str) -> str:
    """Only patterns are used: no secret is ever checked against its vendor."""
    lower = text.lower()
    has_long_word = _LONG_WORD in text.encode(errors="replace").translate(_WORD_SHAPE)
    if has_long_word or "://" in lower or "bearer" in lower or "authoriz" in lower or _OPTION.search(lower):
        for pattern in _BY_FORM:
            text = re.sub(pattern, mask_match, text)
    for hint in _LABEL_HINTS:
        if hint in lower:
            text = _mask_labelled(text)
            break
    return mask_vendor_keys(text) if has_long_word else text


def mask_match(match: re.Match[str]) -> str:
    return _masked(match, "secret" if "secret" in match.re.groupindex else 0)


def mask_vendor_keys(text: str) -> str:
    return _LINE_WITH_LONG_WORD.sub(_mask_line, text)


def _mask_labelled(text: str) -> str:
    parts, done = [], 0
    for match in re.finditer(_BY_LABEL, text):
        start, value = match.start("secret"), match["secret"]
        if start < done:
            continue
        quoted = match["quote"] not in ("", "**") and text[start + len(value) :][:1] in tuple("\"'`”’")
        if not quoted:
            value = re.split(r"&\w+=|;\w[\w ]*=|\*\*|\\n|</|<br", value, maxsplit=1)[0].rstrip(".,;:)]}|")
        if _is_secret(match, value, quoted):
            parts += [text[done:start], MASK]
            done = start + len(value)
            if len(value) == _LONGEST_READ and (rest := _REST_OF_WORD.match(text, done)):
                done = rest.end()
    return "".join(parts) + text[done:]


def _is_secret(match: re.Match[str], value: str, quoted: bool) -> bool:
    """The plainer the link between a label and a value, the less the value has to look like a secret."""
    if len(value) < 4 or _PLACEHOLDER.match(value) or (not quoted and _CODE.match(value)):
        return False
    text, link, password = match.string, match["link"], bool(match["password"])
    before = text[max(0, match.start() - 40) : match.start()]
    label = text[match.start() : match.start("link")]
    is_flag = link in (" ", "=") and bool(re.search(r"(?:^|[\s`])--[\w-]*$", before))
    if is_flag:
        return not value.startswith("-") and (password or not value.isalpha() or len(value) >= 12)
    mixed = bool(
        re.search(r"[^\W\d]", value) and re.search(r"\d|\w[!@#$%^&*+]+\w|[a-z][A-Z]+[a-z]+[A-Z]", value)
    )
    random = mixed and " " not in value and not _WORDS_AND_NUMBERS.fullmatch(value)
    if link.strip() in ("", "("):
        return random and len(value) >= (8 if password else 16) and bool(re.search(r"\d", value))
    bare = label.lower() in ("pass", "secret", "token", "credential", "credentials") and not re.search(
        r"[\w-]$", before
    )
    if not re.search(r"[:=：|>→]", link):
        if password and not bare:
            return (random and len(value) >= 6) or (quoted and " " not in value) or value.isdigit()
        return random and len(value) >= 8
    if random:
        return len(value) >= (4 if password else 6)
    if quoted:
        return not (bare and " " in value) and "|" not in link
    if link == "=" and label.isupper():
        return True
    if not password or bare or "|" in link:
        return len(value) >= 16 and bool(re.fullmatch(r"[A-Za-z]*[a-z][A-Z][A-Za-z]*|\d+", value))
    rest = text[match.start("secret") + len(value) :][:3]
    return value.isdigit() or link == "=" or (len(value) >= 6 and bool(re.match(r"\**[ \t]*(\n|$)", rest)))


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
