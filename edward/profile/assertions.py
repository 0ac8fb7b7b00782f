"""Finds where a writer asserts something of themselves, and is not asking, supposing, quoting or acting."""

from collections.abc import Iterator

import regex

from edward.language.tokens import prose
from edward.language.words import sentences

_SENTENCE_CHARS = 600
_FLAGS = regex.IGNORECASE | regex.VERBOSE

_SPELT_OUT = {
    r"\bi'?m\b": "I am",
    r"\bi'?ve\b": "I have",
    r"\bwe've\b": "we have",
    r"\bdon'?t\b": "do not",
    r"\bcan(?:'?| no)t\b": "cannot",
    r"\bname's\b": "name is",
}
_SHORT_FORM = regex.compile("|".join(f"({short})" for short in _SPELT_OUT), regex.IGNORECASE)
_QUOTED = regex.compile(
    r"""["“«][^"“”«»]*+["”»]?|(?<!\w)['‘](?=(?:I|[Mm]y)\b).*|^[ \t]*+>.*""", regex.MULTILINE
)
_TITLE_STOP = regex.compile(r"(?<=\b(?:dr|mrs?|ms|prof))\.", regex.IGNORECASE)
_SPEAKS_OF_SELF = regex.compile(r"\b(?:i|im|my|me)\b", regex.IGNORECASE)

# From here on, the words are someone else's or made up.
_BORROWED = regex.compile(
    r"""\b(?: pretend | role.?play | in\ character | let's\ play | act\ as | hypothetical\w*+
            | translate | rewrite | rephrase | paraphrase | proofread | transcript | lyrics
            | (?:write|draft)\ (?:me\ )?(?:an?|the)\ (?:\w++\ ){0,2}
              (?:story|poem|song|monologue|dialogue|script) )\b
      | \b(?: reads | following|below|text|paragraph|sentences?|example|essay
            | (?: wrote|writes|said|says|replied|answered|told|tells|asked|texted|messaged
                | e-?mailed|posted|sent
                | (?:e-?mail|letter|message|note|text|reply|post|this)\ from|(?-i:From)
                | 's\ (?:e-?mail|letter|message|note|text|reply|post|bio) )\b[\w\ ']{0,30} ):(?!\d|//)
      | \bforwarded\ message | ^Dear\ (?!diary)\w+
      | ^(?-i:\p{Lu})\w++(?<!\bme|note|day|update|news):[ \t]*+\n""",
    _FLAGS | regex.MULTILINE,
)
# After one of these, the rest of the sentence is supposed, reported, or of another time.
_UNREAL = regex.compile(
    r"""\b(?: if|unless|whether|suppos\w++|imagin\w++|assum\w++|wish\w*+|dream\w*+|maybe|perhaps|wonder\w*+
            | say|says|said|saying|told|tells?|thinks|thought|claim\w*+|ask(?:s|ed)|wrote|lied
            | someday|one\ day|next\ (?:week|month|year)|in\ \w++\ years
            | when\ I\ was|as\ a\ (?:child|kid|teenager)
            | in\ (?:the|this|my)\ (?:game|story|novel|book|play|film|campaign) )\b""",
    _FLAGS,
)
_JOKING = regex.compile(
    r"\b(?:kidding|joking|jk|yeah,? right|not really)\b|\s/s\b|\bI wish\W*+$", regex.IGNORECASE
)
_SUBJECT = regex.compile(r"\b(?:I|we|my|(?:please |just |you can )?call me|as an?)\b", regex.IGNORECASE)
# What may stand just before a clause that is asserted.
_OWN_LABEL = (
    r"(?i:fyi|note|remember|update|correction|btw|ps|me|context|background|fact|news|diary|confession|\w*day)"
)
_LEAD_IN = regex.compile(
    rf"""(?r)(?: ^\W*+(?:\d\W++)? | [,;(–—] | \s- | \.\.\. | \b{_OWN_LABEL}:
        | \b(?: and|but|so|since|because|as|also|plus|though|although
              | actually|well|yes|yeah|no|oh|ok|okay|hi|hey|hello|btw|fyi|anyway|honestly|personally|sorry
              | now|today|yesterday|last\ (?:week|month|year)|these\ days|by\ the\ way
              | (?:remember|turns\ out|found\ out|confirmed)(?:\ that)?
              | (?:note|know|mind|now|given|mention)\ that ) )\s*+$""",
    _FLAGS,
)
# "Ben: I live in Oslo" is Ben's.
_LABELLED = regex.compile(rf"^\W*+(?!{_OWN_LABEL}\b)\p{{Lu}}\w*+(?: \p{{Lu}}\w*+)?:")
# Diarists drop the "I". These open such a sentence, and would not open an order or a heading.
_NO_SUBJECT = regex.compile(
    r"""^(?:(?:just|finally|officially|so|today|yesterday),?\ )*+\K
      (?= (?P<am> allergic | (?:giving|going)\ (?:up|back|veg)
                | no\ longer\ (?:an?\ )?(?:veg|pesc) | eating\b )
        | (?: am|moved|relocated|turned|started|quit|left|got|landed|stopped|gave|given|went|gone
            | became|decided|cannot|do\ not\ (?:live|work)|no\ longer|retired|had|ate )\b )""",
    _FLAGS,
)
_OF_ANOTHER = regex.compile(
    r"\b(?:he|she|they|apparently)\b|^(?-i:\p{Lu})\w+(?:'s| (?:is|has|rang|called))\b|\b(?:saw|met) ",
    regex.IGNORECASE,
)
# "I am vegan, what can I eat?" asserts its first clause; "I am vegan?" asserts nothing.
_CLAUSE_END = regex.compile(r"[,;:–—]| - | so | and | but ")


def assertions(text: str) -> Iterator[str]:
    """Each asserted clause, from its subject to the end of its sentence, with short forms spelt out."""
    before = ""
    for sentence in own_sentences(text):
        spelt_out = _SHORT_FORM.sub(_spell_out, sentence)
        # Notes on a guest or a colleague say "allergic to" just as a writer does of themselves.
        goes_on = before and sentence.lower().startswith("allergic") and not _SPEAKS_OF_SELF.search(before)
        if not (goes_on or _OF_ANOTHER.search(before) or "apparently" in sentence):
            spelt_out = _NO_SUBJECT.sub(lambda found: "I am " if found["am"] else "I ", spelt_out)
        yield from _asserted_in(spelt_out)
        before = sentence


def own_sentences(text: str, labelled: bool = False) -> list[str]:
    """The sentences that are the writer's own, and meant. With `labelled`, "Landlord: Mr Shah" is one."""
    text = _TITLE_STOP.sub("", prose(text).replace("’", "'"))
    if borrowed := _BORROWED.search(text):
        text = text[: borrowed.start()]
    rows = _QUOTED.sub(_without_speech, text).splitlines()
    own = (row for row in rows if not _LABELLED.match(row) or (labelled and not _SPEAKS_OF_SELF.search(row)))
    return [
        " ".join(sentence.split())
        for sentence in sentences("\n".join(own))
        if len(sentence) <= _SENTENCE_CHARS and not _JOKING.search(sentence)
    ]


def _asserted_in(sentence: str) -> Iterator[str]:
    asks = sentence.rstrip("!) ").endswith("?")
    for subject in _SUBJECT.finditer(sentence):
        before, clause = sentence[: subject.start()], sentence[subject.start() :]
        if _UNREAL.search(before):
            return
        if _LEAD_IN.search(before) and not (asks and not _CLAUSE_END.search(clause)):
            yield clause


def _without_speech(quoted: regex.Match[str]) -> str:
    """A title in quotes stays; someone's words do not."""
    return "…" if _SPEAKS_OF_SELF.search(quoted[0]) else quoted[0]


def _spell_out(short: regex.Match[str]) -> str:
    return list(_SPELT_OUT.values())[(short.lastindex or 1) - 1]
