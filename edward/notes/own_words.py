"""The part of a prompt that the user wrote, as against what they pasted or reported."""

import re

from edward.language.tokens import prose

READ_CHARS = 6000
_TYPED_CHARS = 500  # a longer paragraph among others was more likely pasted than typed
_TYPED_PARAGRAPHS = 4

_DOCUMENT = (
    r"(?:readme|docs?|documentation|guide(?:lines?)?|manual|e-?mail|mail|message|ticket|issue|article|post"
    r"|blog|thread|comment|review|answer|changelog|notes|spec|policy|page|wiki|output|log|text|snippet"
    r"|advisory|newsletter|tutorial|checklist|template|prompt|\w+\.(?:md|txt|rst))"
)
_REPORTS = (
    r"(?:says?|said|sent|wrote|writes|posted|replied|reads|recommends?|suggests?|claims?|told (?:me|us))"
)
# A row that announces pasted text, or asks about it.
_PRESENTS = re.compile(
    rf"\b(?:{_REPORTS}|past(?:e|ed|ing)|cop(?:y|ied)|forward(?:ed|ing)|fwd|fyi|found this|got this"
    rf"|according to"
    rf"|summari[sz]e|translate|proofread|reword|tl;?dr|thoughts|(?:from|in) (?:\S+ ){{0,4}}{_DOCUMENT}"
    rf"|(?:this|these|the following|here'?s|here is|their|his|her) (?:\S+ ){{0,3}}{_DOCUMENT}"
    r"|(?:read|review|check|explain|look at|see) (?:this|these|the following|below))\b"
    r"|\b(?:this|these|that|it|us|above|below|anything)\b[^.?!]*\?|\bfrom \S+(?: \S+){0,3}:\s*$",
    re.IGNORECASE,
)
_ADOPTS = re.compile(
    r"\b(?:my|our|house|ground) (?:\w+ )?(?:rules|conventions|preferences)\b[^?]*$", re.IGNORECASE
)
_ASKS_ABOUT_ABOVE = re.compile(
    r"\b(?:above|thoughts|summari[sz]e|translate|what do you (?:think|make))\b|^\W*\^"
    r"|\b(?:this|these|that|they|he|she|us)\b[^.?!]*\?\s*$|^(?:that|this)(?:'s| is| was) (?:from|what)\b",
    re.IGNORECASE,
)
_DOCUMENT_START = re.compile(
    r"^(?:#{1,4} \S|---+\s*$|\"\"\"|(?:Dear \w|(?:Hi|Hello) (?:all|team|everyone)\b)|(?:From|Subject): "
    r"|<\w+>\s*$)",
    re.MULTILINE,
)
_QUOTATION = re.compile(
    r"^[ \t]*>.*$|`(?=(?:[^\s`]+ ){5})[^`\n]*`|^.*\b\d+:\d+:? +(?:error|warning)\b.*$"
    r"|\[Pasted text[^\]]*\]|(?<!\w)[\"“«](?=(?:[^\s\"”»]+\s+){4})[^\"”»]*[\"”»]"
    r"|(?<!\w)['‘](?=(?:[^\s'’]+\s+){4})(?:[^'’\n]|(?<=\w)['’](?=\w))*['’](?!\w)",
    re.MULTILINE,
)
# Someone else's advice: to the end of the row after a colon, and else to the end of the sentence.
_REPORTED = re.compile(
    rf"(?:(?<!\bI )(?<!\bwe )\b{_REPORTS}|\b(?:from|in|per) (?:\S+ ){{0,3}}{_DOCUMENT}|\baccording to)"
    r"(?:(?: [^\s:.]+){0,4}:\s.*|[^.!?\n]{0,40}?\b(?:always|never|must|should|do not|don'?t)\b[^.!?\n]*)",
    re.IGNORECASE,
)


def own_words(prompt: str) -> str:
    """Where it is not clear who wrote something, it is left out."""
    text = prose(prompt[:READ_CHARS].replace("’", "'")).strip()
    if document := _DOCUMENT_START.search(text):
        text = text[: document.start()]
    text = _QUOTATION.sub("…", text)
    rows = [row.strip() for row in text.splitlines() if row.strip(" \t…")]
    if len(rows) > 1 and not _ADOPTS.search(rows[0]):
        paragraphs = re.split(r"\n\s*\n", text)
        if _PRESENTS.search(rows[0]):
            rows = rows[:1]
        elif _ASKS_ABOUT_ABOVE.search(rows[-1]):
            rows = rows[-1:]
        elif len(paragraphs) > _TYPED_PARAGRAPHS or max(map(len, rows[1:])) > _TYPED_CHARS:
            rows = rows[:1]
    return _REPORTED.sub("…", "\n".join(rows))
