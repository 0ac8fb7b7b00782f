"""The Facts that lead a block."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime

from edward.language.question import asks_about_me
from edward.profile.facts import Fact
from edward.profile.profile import Profile
from edward.profile.relevance import cues_of, names, slot_asked, slots_borne_on

MOST_FACTS = 6
MOST_ABOUT_ME = 24
_MOST_MATCHES = 32
_URGENCY = (
    *("allergy", "diet", "medication", "name", "age", "city", "home", "work", "role", "rent", "car", "code"),
    *("statement", "favourite", "dislike", "like"),
)
_ALSO = {"like": "favourite"}


def leading(
    profile: Profile,
    query: str,
    at: datetime | None = None,
    recalled: Collection[str] = (),
    allergies: bool = True,
) -> list[Fact]:
    """The most urgent first. Allergies are never cut; with `allergies` off they too must bear on the query.

    A Fact in doubt is left out, and so is a code unless the query asks for that very one.
    `recalled` names the lines that best match the query. An accepted statement that rests on one is relevant.
    """
    if not profile.histories:
        return []
    asked, most = slot_asked(query), MOST_ABOUT_ME
    if asks_about_me(query):
        facts = [fact for fact in profile.holding(at)[::-1] if fact.slot != "code"]
    elif asked:
        facts = [
            fact
            for fact in profile.holding(at)[::-1]
            if fact.slot in (asked, _ALSO.get(asked), "allergy" if allergies else asked)
        ]
    else:
        cues = cues_of(query)
        topics = _topics(profile, cues, recalled) + (["allergy"] if allergies else [])
        facts = [fact for topic in dict.fromkeys(topics) for fact in profile.holding(at, [topic])]
        facts += (fact for fact in profile.holding(at, profile.named_topics) if names(cues, fact))
        most = MOST_FACTS
    facts = [fact for fact in facts if not fact.doubt]
    facts.sort(key=lambda fact: _URGENCY.index(fact.slot))
    return facts[: most + sum(fact.slot == "allergy" for fact in facts)]


def _topics(profile: Profile, cues: set[str], recalled: Collection[str]) -> list[str]:
    """The topics that bear on a query, the best match first."""
    shared = Counter(topic for cue in cues for topic in profile.topics_by_cue.get(cue, ()))
    shares = {topic: count / profile.cue_counts[topic] for topic, count in shared.items()}
    # One word in common with a long Fact is chance; a short query has no more to give.
    matched = [
        topic for topic, share in shares.items() if share >= 0.5 or shared[topic] >= min(2, len(cues) / 2)
    ]
    matched.sort(key=lambda topic: (-shared[topic], -shares[topic], topic))
    justified = [topic for line in recalled for topic in profile.statements_by_line.get(line, ())]
    return [*sorted(slots_borne_on(cues)), *matched[:_MOST_MATCHES], *justified]
