"""The text that release 0.1.0 made of a record, where it read one wrongly.

Many ids are made from the text, so a record that is now read rightly has a new id. Its event then says
what it `was`: the ids that it may be stored under, each with a digest of the text stored there. The daemon
mends such a line in place of adding a second, and leaves it out if it was forgotten.

The patterns here must not change.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from edward.importers.entries import Event
from edward.importers.identity import digest
from edward.importers.masking import mask_match, mask_vendor_keys

# In place of a digest: whatever text is there; or a line that held this record among others.
ANY_TEXT, PART = "", "part"

_VALUE = r"(?![$<{%\[(*])"  # a variable or a placeholder is no secret
_NAME = (
    r"(?:pass(?:word|wd|phrase)|[_-]pass|pwd|secret|token"
    r"|(?:api|access|auth|private|secret|account)[ _.-]?key)"
)
_SECRETS = (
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
_SECRET_HINT = re.compile(r"pass|pwd|secret|token|key|://|bearer|authorization|[a-z0-9_-]{20}")
_MARKDOWN = re.compile(
    r"(?P<hidden>^```dataview\w*\n.*?^```|%%.*?%%|<!--(?:(?!<!--).)*?-->|!\[\[[^\[\]\n]*\]\])"
    r"|^```.*?^```|`[^`\n]+`|\[\[(?:[^\[\]|\n]*\|)?(?P<shown>[^\[\]\n]*)\]\]",
    re.DOTALL | re.MULTILINE,
)
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_PLACEHOLDER = re.compile(
    r"""\A<[^<>\n=/\d]*(?:[^\W\d]\s[^\W\d]|[^\x00-\x7f])[^<>\n=/]*>$
    |<[^<>:\n]{1,30}:\s[^<>\n]+\.\w{2,5}>
    |\A(?:[A-Z]{3}-\d{8}-WA\d+\.\w*|[^\n]{1,200}\.\w{2,5}(?=\s\((?:file|Datei|archivo|fichier|arquivo|ficheiro|bestand|файл|dosya|plik)\b))\s\([^()\n]+\)$
    |\A[^\n:]{1,30}:\shttps://(?:maps\.google\.com/\?q=|foursquare\.com/v/)\S+$""",
    re.VERBOSE | re.MULTILINE,
)
_EDITED = re.compile(
    "(?:[\u200e\u200f]<[^<>\n]+>"
    r"|<[^<>\n]*(?:edit|bearbeitet|modifi|bewerkt|düzenlendi|изменено|编辑|編集)[^<>\n]*>)\Z"
)
_AFTER_CAPTION = re.compile(r"\s[\u200e\u200f][^\W\d]+(?: [^\W\d]+){1,3}\Z")
_DOCUMENT = re.compile(r"\A[^\n]*\.\w{2,5}(?: • [^\n]*|\Z)")


def was(event: Event, former_id: str, text: str | None) -> None:
    """Notes that `event` may be stored as `former_id`. With no `text`, any text there is its own."""
    event.setdefault("was", {})[former_id] = ANY_TEXT if text is None else digest(text)


def match_up(events: Sequence[Event], former: Iterable[tuple[str, str]]) -> None:
    """For a file that was split otherwise: gives each former id and text to the event that has its words."""
    ids = {event["id"] for event in events}
    holders: dict[str, list[Event]] = defaultdict(list)
    for event in reversed(events):
        for row in event["text"].split("\n"):
            holders[_letters(row)].append(event)
    holders.pop("", None)
    holder = events[0]
    for former_id, text in former:
        found = [rows.pop() for row in text.split("\n") if (rows := holders.get(_letters(row)))]
        holder = found[0] if found else holder
        if former_id not in ids:
            was(holder, former_id, text)


def masked(text: str) -> str:
    if not _SECRET_HINT.search(text.lower()):
        return text
    for pattern in _SECRETS:
        text = re.sub(pattern, mask_match, text)
    return mask_vendor_keys(text)


def markdown(body: str) -> str:
    text = _MARKDOWN.sub(lambda match: "" if match["hidden"] else match["shown"] or match[0], body)
    return re.sub(r"\n\s*\n\s*\n", "\n\n", text).strip()


def whatsapp(body: str) -> str:
    """A message that 0.1.0 dropped whole is stored under no id, so it does not matter what this gives."""
    body = _EDITED.sub("", body.strip()).rstrip()
    if not re.search("[\u0590-\u08ff]", body) and _AFTER_CAPTION.search(body):
        body = _DOCUMENT.sub("", _AFTER_CAPTION.sub("", body))
    plain = _INVISIBLE.sub("", body)
    text = _PLACEHOLDER.sub("", plain)
    return (text if text == plain else _DOCUMENT.sub("", text.strip())).strip()


def _letters(row: str) -> str:
    return re.sub(r"[\W_]", "", row)
