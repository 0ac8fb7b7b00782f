"""Text as words and as sentences, in any script."""

import unicodedata

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_RUN = rf"[[\p{{L}}\p{{N}}\p{{Mn}}\p{{Mc}}]--{_UNSPACED}--\p{{Variation_Selector}}]++"
# Joins the runs of don't, of 3.5, 23:30 and 2023-05-08, and of tb-204.
_JOINT = r"'(?=\p{L})|(?<=\d)[-.:,](?=\d)|(?<=\p{L})-(?=\d)"
# Ends c++ and c#.
_SIGN = r"(?<=\p{L})(?:\+\+|#)(?![A-Za-z0-9+#])"
_WORD = regex.compile(
    rf"{_RUN}(?:(?:{_JOINT}){_RUN})*+(?:{_SIGN})?|[{_UNSPACED}&&[\p{{L}}\p{{M}}\p{{N}}]]++", regex.V1
)
_UNSPACED_START = regex.compile(_UNSPACED)

# An initial or a title ends in a full stop but does not end the sentence.
_SHORTENED = r"\b(?:[A-HJ-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|vs|e\.g|i\.e)\."
_SENTENCE_END = regex.compile(
    rf"""(?=\s)(?<=[.!?…।؟]["'”’)\]]?)(?<!{_SHORTENED})\s|(?<=[。！？])(?![。！？”’」』）])|\n"""
)


def fold(text: str) -> str:
    """`text` in lower case, with one spelling for characters that can be typed in several ways."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("i\u0307", "i")


def words(text: str) -> list[str]:
    """The words of `text`, folded. A run of a script written without spaces counts as one word."""
    return _WORD.findall(fold(text))


def written_words(text: str) -> list[regex.Match[str]]:
    """The words of `text` as they were written, each with its place in `match.string`."""
    return list(_WORD.finditer(unicodedata.normalize("NFKC", text).replace("’", "'")))


def is_unspaced(word: str) -> bool:
    """Whether `word` is in a script written without spaces, and so may hold several words."""
    return not word.isascii() and _UNSPACED_START.match(word) is not None


def sentences(text: str) -> list[str]:
    """The sentences of `text`, each as it was written."""
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]
