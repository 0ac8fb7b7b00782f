"""English verbs whose forms a stemmer cannot connect: run and ran, buy and bought."""

from functools import cache

# The plain form, the past, and the participle where it differs.
_IRREGULAR = """
become became, begin began begun, bite bit bitten, blow blew blown, break broke broken, bring brought,
build built, burn burnt, buy bought, catch caught, choose chose chosen, come came, deal dealt, dig dug,
draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
feed fed, feel felt, fight fought, find found, fly flew flown, forget forgot forgotten,
forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, go went gone,
grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known, lead led,
learn learnt, leave left, lend lent, lose lost, make made, mean meant, meet met, pay paid,
ride rode ridden, ring rang rung, run ran, say said, see saw seen, sell sold, send sent, shake shook shaken,
shoot shot, sing sang sung, sink sank sunk, sit sat, sleep slept, speak spoke spoken, spend spent,
stand stood, steal stole stolen, stick stuck, swim swam swum, take took taken, teach taught, tear tore torn,
tell told, think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn,
win won, write wrote written
"""


def forms(word: str) -> tuple[str, ...]:
    """The forms of an irregular verb, the plain one first. Any other word is its own only form."""
    if word.endswith("ing") and word not in _forms():
        root = word.removesuffix("ing")
        # flying, riding, swimming
        for plain in (root, f"{root}e", root[:-1] if root[-1:] == root[-2:-1] else ""):
            if (verb := _forms().get(plain)) and verb[0] == plain:
                return (*verb, word)
    return _forms().get(word, (word,))


def past_forms() -> list[str]:
    """Past forms that are seldom anything else."""
    return sorted({verb[1] for verb in _forms().values()} - {"bit", "left", "shot", "stuck"})


@cache
def _forms() -> dict[str, tuple[str, ...]]:
    verbs = [tuple(verb.split()) for verb in _IRREGULAR.split(",")]
    return {form: verb for verb in verbs for form in verb if form != "bit"}
