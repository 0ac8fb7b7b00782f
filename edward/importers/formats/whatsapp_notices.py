"""Tells what a person wrote from what WhatsApp put in its place. In doubt, it is the person's."""

import re
from functools import cache
from importlib.resources import files

from edward.importers.entries import Reason

MARKS = "\u200e\u200f"

_INVISIBLE = re.compile(f"[{MARKS}\u202a-\u202e\u2066-\u2069\ufeff]")
_LAST_BRACKETS = re.compile(rf"([{MARKS}]?)<([^<>\n]{{1,300}})>\Z")
_IOS_FILE = re.compile(r"[^:]{1,30}:\s*(?P<number>\d{8}-)?(?P<name>[^@]+\.\w{2,5})\s?")
_ANDROID_FILE = re.compile(r"(?P<name>.{1,200}\.\w{0,5})\s\((?P<note>[^()]{3,40})\)")
_CAMERA_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+\.\w*")
_DOCUMENT_NAME = re.compile(
    r"[^\n]{1,200}\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|rtf|od[tsp]|zip|rar|epub|vcf|ics|pages|numbers|key|json"
    r"|apk|pkpass|jpe?g|png|heic|mp[34]|m4a|mov|gpx|html?|md)",
    re.IGNORECASE,
)
_PAGES = re.compile(rf" • [{MARKS}]*\d+ [^\W\d]+[\s{MARKS}]*\Z")
_LOCATION = re.compile(
    r"(?P<label>[^:\n]{1,30}?)\s?:\s"
    r"https://(?:maps\.google\.com/\?q=-?[\d.]+,-?[\d.]+|foursquare\.com/v/\S+)"
)
_MEDIA_WORD = re.compile(
    r"(?i)\b(?:multi)?m[eéií]di|меди|файл|\barchivo|\bfich|\barquivo|メディア|媒[体體]|미디어"
)
_ENCRYPTION = re.compile(
    r"(?i)encr[iy]pt|[ck]r[iy]p?t|verschlüssel|versleuteld|cifra|chiffr"
    r"|[šş]ifr|szyfr|шифр|mã hóa|titkos|salat"
    r"|κρυπτ|מוצפנ|مشفر|加密|暗号化|암호화|एन्क्रिप्ट|เข้ารหัส"
)
# What iOS reports under a member's name. Each is a notice only where it begins with a direction mark.
_EVENT = re.compile(
    r"(?:(?:You|{name}) (?:added|removed|created|changed|deleted|pinned|left"
    r"|joined|blocked|unblocked|turned o"
    r"|updated the|started a|reset this|were added|was added|is a contact|is now an admin|requested to join)"
    r"|You['’]re (?:now|no longer) an admin|Your security code with |Disappearing messages (?:were|are) "
    r"|This (?:chat is with a business|business (?:uses|works|is now|account))|This message was deleted"
    r"|Waiting for this message|You (?:received|sent) a view once"
    r"|.{{1,80}} (?:added|removed) (?:you|{name})\.?$"
    r"|(?:Silenced |Missed )?(?:[Gg]roup )?(?:[Vv]oice|[Vv]ideo) (?:call|chat)[.,] )"
)
_SENDER_EVENT = re.compile(
    r"(?i)hinzugefügt|verlassen|beigetreten|sicherheitsnummer|ist ein kontakt"
    r"|añadió|se unió|salió|es un contacto"
    r"|código de segur|a ajouté|a rejoint|a quitté|code de sécurité|adicionou|entrou|saiu|ha aggiunto"
    r"|ha abbandonato|codice di sicurezza|toegevoegd|beveiligingscode|добавил|код безопасности"
)


def unmarked(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def is_encryption_notice(body: str) -> bool:
    if not body.startswith(tuple(MARKS)) or "\n" in body:
        return False
    return bool(
        _ENCRYPTION.search(body) and re.search("WhatsApp|واتساب|end-to-end|encryption notice|chat", body)
    )


def said_in(body: str, sender: str, *, has_media: bool) -> str | Reason:
    """The sender's own words in a message. iOS marks the header of one that `has_media`."""
    body = body.strip()
    if (last := _LAST_BRACKETS.search(body[-310:])) and _is_edit_mark(last):
        body = body[: -len(last[0])].rstrip()
    text = unmarked(body).strip()
    if _is(text, "notices") or text == "null" or _is_marked_notice(body, text, sender):
        return Reason.NOTICE
    caption = _after_android_media(text)
    if caption is None:
        caption = _before_ios_media(body, has_media)
    return text if caption is None else unmarked(caption).strip() or Reason.MEDIA


def _is_edit_mark(brackets: re.Match[str]) -> bool:
    return _is(brackets[2], "edited") or bool(
        brackets[1] and re.fullmatch(r"[^\d:@<>]+ [^\d:@]+", brackets[2])
    )


def _is_marked_notice(body: str, text: str, sender: str) -> bool:
    """A direction mark also opens some ordinary messages, so it only makes a known wording certain."""
    if not body.startswith(tuple(MARKS)) or "\n" in body:
        return False
    text = " ".join(text.replace("~", " ").split())
    call = re.split(rf"[.,،] [{MARKS}]", body)
    return bool(
        is_encryption_notice(body)
        or re.match(_EVENT.pattern.format(name=re.escape(sender)), text)
        or (sender in text and _SENDER_EVENT.search(text))
        # A call and how it went: "Sprachanruf, 3 Min.", with a mark before each part.
        or (len(call) > 1 and (_is(unmarked(call[0]), "notices") or _is(unmarked(call[0]), "calls")))
    )


def _after_android_media(text: str) -> str | None:
    """Android puts a placeholder on the first line, and the caption below it."""
    first, _, caption = text.partition("\n")
    if first.startswith("<") and first.endswith(">"):
        words = first[1:-1].strip()
        translated = len(words.split()) <= 4 and not words.isascii() and _MEDIA_WORD.search(words)
        return caption if _is(words, "android media") or _is(words, "ios media") or translated else None
    if first.endswith(")") and (file := _ANDROID_FILE.fullmatch(first)):
        if not (_is(file["note"], "attached") or _CAMERA_NAME.fullmatch(file["name"])):
            return None
        # A document's name is repeated where its caption would be.
        title, _, rest = caption.partition("\n")
        renamed = file["name"].startswith("DOC-") and _DOCUMENT_NAME.fullmatch(title)
        return rest if renamed or title in (file["name"], file["name"].rpartition(".")[0]) else caption
    place = _LOCATION.fullmatch(first) if "https://" in first else None
    return caption if place and _is(place["label"], "location") else None


def _before_ios_media(body: str, has_media: bool) -> str | None:
    """iOS puts the caption first, and a direction mark before its placeholder."""
    if (last := _LAST_BRACKETS.search(body[-310:])) and (file := _IOS_FILE.fullmatch(unmarked(last[2]))):
        if not (last[1] or file["number"]):
            return None
        caption = _PAGES.sub("", body[: -len(last[0])]).strip()
        return "" if unmarked(caption) in (file["name"], file["name"].rpartition(".")[0]) else caption
    text = unmarked(body).strip()
    if _is(text, "ios media"):
        return ""
    if "." in text and (ending := _document_omitted().search(text[-60:])):
        caption = _PAGES.sub("", text[: -len(ending[0])]).strip()
        if _DOCUMENT_NAME.fullmatch(caption) or not caption:
            return ""
    mark = max(map(body.rfind, MARKS))
    if mark < 0:
        return None
    caption, tail = body[:mark], body[mark + 1 :]
    if _is(tail, "ios media") or _is(tail, "ios document"):
        return _PAGES.sub("", caption)
    # In a language that is not listed, a document still shows by its name and a marked header.
    named = _DOCUMENT_NAME.fullmatch(unmarked(_PAGES.sub("", caption)).strip())
    return "" if has_media and named and len(tail.split()) <= 5 else None


def _is(text: str, kind: str) -> bool:
    return len(text) < 80 and text.strip().rstrip(".。।۔").casefold() in _wordings()[kind]


@cache
def _document_omitted() -> re.Pattern[str]:
    wordings = "|".join(map(re.escape, _wordings()["ios document"]))
    return re.compile(rf"(?:\A|\s)(?:{wordings})\.?\Z", re.IGNORECASE)


@cache
def _wordings() -> dict[str, frozenset[str]]:
    listed = files(__package__).joinpath("whatsapp_notices.txt").read_text(encoding="utf-8")
    sections = (section.partition("]\n") for section in listed.split("\n[")[1:])
    return {kind: frozenset(re.split(r"\s*[|\n]\s*", body.strip().casefold())) for kind, _, body in sections}
