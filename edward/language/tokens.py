"""What a line teaches: its names, phrases and content words, in order. Junk, code and logs teach nothing."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from edward.language.languages import ENGLISH, stop_words
from edward.language.lexicon import WORDS_CACHED, is_settled_phrase
from edward.language.names import Token, name_key, tagger, tokenize
from edward.language.words import is_unspaced, words
from edward.model import Named

_READ_CHARS = 60_000
_LONGEST_WORD = 32
_LONGEST_UNSPACED_WORD = 4
_JUNK_CHARS = 80
_QUERIES_CACHED = 16  # several steps of one recall read its query

_FILLER = regex.compile(
    r"o+k+(?:ay|ey)?|k+|y+e+[sp]+|yeah+|yup|ya|no+(?:pe)?|nah|h+m+|m+h*m+|u+[hm]+|a+h+|o+h+|aw+|eh|huh|wo+w"
    r"|a?(?:h[ae]){2,}h?|ha|lo+l|lmao|omg|btw|hi+|he+y+|hello|bye|thanks?|thx|ty|please|pls|sure|alright"
    r"|好的?|嗯+|哦+|哈+|谢谢"
)
# These mean something in "a cool night" or "got the job", but nothing when they are all that is said.
_ASSENT = regex.compile(r"cool|nice|great|good|fine|right|got|sounds|go|ahead|continue|see|much|lot|well")
# Too common to be a Concept, though a search may need them.
_LIGHT = regex.compile(
    r"really|actually|maybe|quite|still|even|ever|much|many|might|must|get|gets|got|getting|gonna|wanna"
    r"|(?:some|any|every)(?:thing|one)|things?|lots?|like|well|since|till?|though|although|yet|one|dont|didnt|ive"
    r"|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|cant|wont|doesnt|isnt|wasnt|thats|whats|hes|shes|ur"
)
_ELIDED = regex.compile(r"^(?:[cdjlmnst]|qu|un|all|dall|dell|nell|sull)'")
_HASH = regex.compile(r"(?:\d++\D++){3}|^[0-9a-f]{7,}$")

_QUOTED_CODE = regex.compile(
    r"```.*?(?:```|\Z)|\b(?:https?://|www\.)\S++|(?<!\S)[~.]{0,2}/[\w.-]++/\S*+", regex.S
)
_MACHINE_ROW = regex.compile(
    r"""
      ^\W{0,3}\d{4}-\d\d-\d\d[T\ ]\d\d:\d\d:\d\d | ^\W{0,3}\d\d:\d\d:\d\d[.,]\d        # a log's time
    | ^\w{3}\ [\ \d]\d\ \d\d:\d\d:\d\d\ \S++\ \S+: | ^\d++(?:\.\d++){3}\ -\            # syslog, access log
    | ^(?:\S++\ ++){0,3}\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|ERR!|FATAL|PASSED|FAILED)(?![\w,.])
    | ^Traceback\ \( | ^File\ ".*",\ line\ \d | ^at\ .*:\d++\)?$ | ^[\w.]*(?:Error|Exception):
    | ^[\w./\\-]+\.\w++[:(]\d++[:,] | ^(?:error|warning)(?:\[\w++\])?:\                # a compiler
    | ^(?:\$|>>>|@@|\+\+\+|diff\ --git|//|/\*)\  | ^\#(?:include|define|!/)            # a shell, a diff
    | ^(?:async\ )?(?:def|class|fn|func|function)\ \w++[(:<] | ^import\ [\w.]++(?:\ as\ \w++)?$
    | ^from\ [\w.]++\ import\  | ^(?:(?:const|let|var)\ )?[a-z_][\w.\[\]]*+\ [-+:]?=\ \S*[(\["'_.]
    | ^[\w.]++\(.*\);?$ | ^"[^"]*+":\  | ^[\[{]++" | ^</?[a-z!].*>$ | [{}]\)?[,;]?$ | [)\]];$
    | ^(?:SELECT\ .*\ FROM|INSERT\ INTO|CREATE\ TABLE)\b
    """,
    regex.VERBOSE,
)
_ROW_CHARS = 240


class Teaching(NamedTuple):
    tokens: tuple[str, ...] = ()  # its Concepts, in order and in lower case
    names: tuple[Named, ...] = ()  # those of them that look like names, each once


@lru_cache(_QUERIES_CACHED)
def learning_tokens(text: str, language: str) -> tuple[str, ...]:
    """The words, phrases and names of `text` that become Concepts."""
    return teaching(text, language).tokens


def teaching(text: str, language: str, extra_stop_words: Collection[str] = ()) -> Teaching:
    if is_junk(text):
        return Teaching()
    written, machine = _part(text)
    if machine > len(written):
        return Teaching()
    written, tokens = tokenize(_QUOTED_CODE.sub(" . ", written))
    starts = {found.first: found for found in tagger().find(written, tokens, language)}
    stops, taught, names = stop_words(language), list[str](), dict[str, Named]()
    place = 0
    while place < len(tokens):
        token, found = tokens[place], starts.get(place)
        if found:
            taught.append(key := name_key(found.name.written))
            names[key] = max(names.get(key, found.name), found.name, key=lambda name: name.sure)
            place = found.last
        elif language == ENGLISH and place + 1 not in starts and _opens_phrase(tokens, place):
            place += 1
            taught.append(f"{token.word} {tokens[place].word}")
        else:
            parts = _bare_words(token.word, language)
            taught += (word for word in parts if word not in stops and _has_content(word, language))
        place += 1
    return Teaching(
        tuple(token for token in taught if token not in extra_stop_words),
        tuple(name for key, name in names.items() if key not in extra_stop_words),
    )


def _opens_phrase(tokens: list[Token], place: int) -> bool:
    if place + 1 == len(tokens) or tokens[place].possessive:
        return False
    first, second = tokens[place : place + 2]
    may_be = second.gap in (" ", "-") and first.info.part and second.info.part
    return bool(may_be) and is_settled_phrase(first.word, second.word)


def is_junk(text: str) -> bool:
    """Whether `text` is only numbers, symbols or filler: "30", an emoji, "ok, thanks"."""
    said = [word for word in words(text[:_READ_CHARS]) if not _is_number(word)]
    if not said or len(text) > _JUNK_CHARS:
        return not said
    rest = [word for word in said if not _FILLER.fullmatch(word) and not _ASSENT.fullmatch(word)]
    if len(rest) == len(said):
        return False
    return {"you", "it", "a", "so", "very", "on", "that", "then"}.issuperset(rest)


def is_machine_text(text: str) -> bool:
    """Whether `text` is mostly code, a log or data."""
    written, machine = _part(text)
    return machine > len(written)


def prose(text: str) -> str:
    """The start of `text`, without its rows of code, log or data."""
    return _part(text)[0]


def _part(text: str) -> tuple[str, int]:
    """The rows of `text` that a person wrote, and how many characters the others hold."""
    written: list[str] = []
    machine = 0
    fenced = in_code = False
    for row in text[:_READ_CHARS].splitlines():
        bare = row.strip()
        fence = bare.startswith("```") and bare.count("```") == 1
        fenced ^= fence
        continues_code = in_code and (not bare or row[0].isspace())
        in_code = fenced or fence or continues_code or _is_machine_row(bare)
        if in_code:
            machine += len(row)
        else:
            written.append(row)
    return "\n".join(written), machine


def _is_machine_row(row: str) -> bool:
    half = _ROW_CHARS // 2
    return _MACHINE_ROW.search(row if len(row) <= _ROW_CHARS else row[:half] + row[-half:]) is not None


def _bare_words(word: str, language: str) -> Iterator[str]:
    if is_unspaced(word):
        yield from _unspaced_words(word, language)
    else:
        yield word if language == ENGLISH or "'" not in word else _ELIDED.sub("", word)


def _unspaced_words(run: str, language: str) -> Iterator[str]:
    """With no dictionary, a run is cut at its function words, and a long stretch of Han into pairs."""
    if language == "ja":
        stretches = regex.findall(r"\p{Han}+|[\p{Katakana}ー]+", run)
    else:
        stretches = regex.split("[我你您他她它们們的了是在和与也都就很对把被这那吗呢吧啊]", run)
    for stretch in filter(None, stretches):
        if len(stretch) < _LONGEST_UNSPACED_WORD or not regex.match(r"\p{Han}", stretch):
            yield stretch
        else:
            starts = range(0, len(stretch) - 1, 2)
            yield from (stretch[start : start + 2 if start != starts[-1] else None] for start in starts)


@lru_cache(WORDS_CACHED)
def _has_content(word: str, language: str) -> bool:
    if len(word) > _LONGEST_WORD or (len(word) == 1 and not is_unspaced(word)) or _FILLER.fullmatch(word):
        return False
    if not word.isalpha() and (word[0].isdigit() or _HASH.search(word)):
        return False
    return language != ENGLISH or not _LIGHT.fullmatch(word)


def _is_number(word: str) -> bool:
    return not any(map(str.isalpha, word))
