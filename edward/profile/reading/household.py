"""Codes, rent, an address, a car and favourite things."""

import math
from collections.abc import Iterator

import regex

from edward.language.lexicon import NOUN, word_info
from edward.profile.attributes import CODE_WORD, KEYPAD, LOCKS, MAKE, SOME_LOCK, STREET, WIFI, code_label
from edward.profile.facts import Claim
from edward.profile.people import written
from edward.profile.reading.passage import PROPER, Passage, begins, doubts, ends, whose
from edward.profile.vocabulary import POINTS_ELSEWHERE

_ANY = -math.inf  # the model only chooses among the candidates
_SHORT_MESSAGE = 80
_MONEY = (
    r"(?<![\w.,:/-])(?!20[123]\d\b)(?:[£$€₹]|Rs\.? ?)?(?:\d{1,3}(?:,\d{2,3})+|\d{3,6})(?:\.\d\d)?"
    r"(?![\w%:/-]|[.,]\d)"
)
_DIGITS = r"(?<![\w£$€.,:/#-])\d{3,8}(?![\w%:/-]|[.,]\d| (?:dollars|euros|pounds|quid|mins?|minutes))"
_PASSWORD = (
    r"(?<!\S)(?=\S*\d)(?=\S*\p{L}{3})[\w!@#*-]{6,}+|(?<!\S)\p{L}++(?:[-_]\p{L}++){2,}"
    r"|(?<=password(?: is|:) )(?!changed|different|working|incorrect|annoying)\p{L}{8,}+(?=\.?$|\. )"
)
_ADDRESS = (
    r"\b(?:\d{1,4}[a-z]? (?:\p{L}++ ){1,2}|(?<=\b(?:on|at|to) )(?:(?-i:\p{Lu})\w++ ){1,2})"
    rf"(?:{STREET})\b"
)
_CAR = rf"\b(?:{MAKE})\b(?: (?!I\b)(?-i:[\p{{Lu}}\d])[\w-]*+){{0,2}}|(?<=\bdrives? an? ){PROPER}"
_RESET = r"chang(?:ed?|ing)|reset|redone|redid"
_CHANGED = rf"{_RESET}|new|different"
_HOUSING = r"flat|apartment|house|landlord|landlady|rent|pcm|deposit|keys|mov(?:ed|ing)|live|address|\w+-bed"
_MONTHLY = r"month|lease|from (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*|repayments|landlord"
_RAISED = r"(?:going|gone|went|put|putting) (?:\w+ ){0,2}up|increase\w*"


def code(passage: Passage) -> Iterator[Claim]:
    locks = [cue for cue in passage.cues if cue.word in LOCKS]
    first = min(locks, key=lambda cue: list(LOCKS).index(cue.word), default=passage.cue)
    if passage.cue != first or passage.says("if|example|test"):
        return
    lock, changed, named = LOCKS.get(first.word), passage.says(_CHANGED), passage.says(CODE_WORD)
    label = code_label(lock) if lock else KEYPAD if first.word == "keypad" else SOME_LOCK
    # A bank's PIN or a site's password is never lifted out of its line.
    was_reset = passage.says(_RESET) or (changed and first.word != "code")
    if not (label or (was_reset and not passage.says("pin|password|passcode|codes|zip|error|status|exit"))):
        return
    is_plain = changed or named or lock in ("key safe", "padlock", "wifi")
    shaped = passage.shaped(_PASSWORD if label == WIFI else _DIGITS)
    codes = [one for one in shaped if one.start() >= passage.start and (named or len(one[0]) > 3)]
    owner = passage.possessor()
    if found := passage.answer(
        f"What is the {label if lock else 'code'}?", codes, _ANY if is_plain else -2.0
    ):
        yield from begins(owner, "code", found[0], label)
        return
    if not codes and (is_plain or lock) and len(passage.text) < _SHORT_MESSAGE:
        yield from begins(owner, "code", "", label)  # the next line may give it
    if lock and changed and (named or label == WIFI) and passage.is_asserted:
        yield from doubts(owner, "code", label=label)


def rent(passage: Passage) -> Iterator[Claim]:
    word = passage.cue.word
    label = "mortgage" if word == "mortgage" else "rent"
    if passage.has("tenants?|lodger|an? landlord") or not (word == "mortgage" or passage.has(_HOUSING)):
        return
    owner = passage.possessor()
    if not (owner := passage.subject() if owner and owner.implied and passage.says("pays|paying") else owner):
        return
    is_plain = word.endswith(("pcm", "month")) or passage.after_cue(rf"(?: is| is now|:)? {_MONEY}")
    question = f"How much is {'my' if owner.implied else whose(owner)} {label} now?"
    if found := passage.answer(question, passage.shaped(_MONEY), -6.0 if is_plain else -1.5):
        yield from begins(owner, "rent", found[0], label)
        titled = [name for name in passage.names() if regex.match(r"(?i)m(?:rs?|s|iss) ", name.text)]
        if label == "rent" and (landlord := passage.answer("Who is the landlord?", titled, -2.0)):
            yield from begins(owner, "role", written(landlord.text), "landlord")
    elif word == label and passage.says(_RAISED):
        yield from doubts(owner, "rent", label=label)


def amount(passage: Passage) -> Iterator[Claim]:
    """A sum that has changed. It counts only if it is close to a rent that is known."""
    sums = [found for found in passage.shaped(_MONEY) if found.start() >= passage.cue.start]
    if passage.has(_MONTHLY) and (found := passage.answer("What is the new amount?", sums, -2.0)):
        yield Claim("rent", found[0], certain=False, implied=True)


def home(passage: Passage) -> Iterator[Claim]:
    addresses = [found for found in passage.shaped(_ADDRESS) if found.end() == passage.cue.end]
    if not passage.has(f"{_HOUSING}|lease|lives|mine"):
        return
    is_plain = passage.says(r"moved (?:in)?to|lives? (?:at|on)|keys to")
    if found := passage.answer("What is the address?", addresses, _ANY if is_plain else -6.0):
        yield from begins(passage.subject(found.start()), "home", written(found[0]))


def car(passage: Passage) -> Iterator[Claim]:
    owner = passage.possessor()
    if owner and owner.implied:
        owner = passage.subject() if passage.has("bought|had to buy|got|new|drives?|picked up|own") else None
    if not owner or passage.says("model of|toy|lego|hired?|courtesy"):
        return
    question = f"What car does {owner.name} have?" if owner.name else "What car do I have now?"
    least = -4.0 if passage.has("bought|buy|drives?") else -1.0
    if found := passage.answer(question, passage.shaped(_CAR), least):
        yield from begins(owner, "car", written(found[0]))


def disposal(passage: Passage) -> Iterator[Claim]:
    if passage.after_cue(r" (?:the|my|our) (?:old )?(?:car|truck)\b(?! \w*seat)"):
        yield from ends(passage.subject(), "car", "")
    elif gone := passage.answer("What was sold?", passage.shaped(rf"(?<= ){PROPER}"), -2.0):
        yield from ends(passage.subject(), "car", gone[0])


def favourite(passage: Passage) -> Iterator[Claim]:
    found, owner = passage.after_cue(r" (\p{L}{3,})\b"), passage.possessor()
    if not (found and owner) or owner.implied or passage.before_cue(r"of \w+"):
        return
    sort = found[1].lower()
    if word_info(sort).part != NOUN or regex.fullmatch(r"\w*s|thing|part|one|bit", sort):
        return
    stated = passage.after_cue(rf" {sort} is (?:now )?\K[\w' -]{{2,40}}+(?=[.,!]|$)")
    before = regex.compile(r"(?i)\w[\w' -]{2,40}?(?= is (?:now )?\w+(?:'s)? (?:new )?fav)")
    stated = stated or before.match(passage.text, passage.start, passage.cue.end)
    if stated and regex.search(rf"(?i)\b(?:{POINTS_ELSEWHERE}|that|which)", stated[0]):
        return
    things = [stated] if stated else passage.shaped(rf"(?<=[\w,] ){PROPER}")
    if thing := passage.answer(f"What is {whose(owner)} favourite {sort}?", things, -2.0 if stated else 3.0):
        yield from begins(owner, "favourite", thing[0], sort)
