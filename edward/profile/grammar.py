"""The ways in which people state things about themselves in English. A doubtful wording matches nothing."""

from collections.abc import Callable, Iterator
from functools import cache

import regex

from edward.language.lexicon import COMMON, FIRST_NAME, word_info
from edward.model import Slot
from edward.profile import vocabulary as known
from edward.profile.facts import Claim
from edward.profile.places import CITY, REGION, kind_of_place

Found = regex.Match[str]
Reading = Callable[[Found], Iterator[Claim]]

_ADVERBS = (
    "also|actually|now|currently|still|really|just|recently|finally|already|absolutely|totally|definitely"
    "|truly|strongly|generally|personally|honestly|particularly|especially|simply|much|quite|always|do"
)
_ADV = rf"(?:(?:{_ADVERBS}),? )*"
_I, _WE, _AM = rf"I {_ADV}", rf"(?:I|we) {_ADV}", rf"I {_ADV}am {_ADV}"
_HAVE = rf"(?:have {_ADV})?"
_NOT = rf"I (?:am {_ADV}(?:not|no longer)|(?:used to|no longer) be) {_ADV}"
_DONT = rf"(?:I|we) {_ADV}(?:do not {_ADV}|no longer |used to )"
_LINKS = "but|so|because|since|although|though|which|due to|now|too|myself|btw|lol|any ?more|these days|again"
_STOP = rf" ?(?:$|[;!?(–—…\p{{So}}]|[.,:](?!\w)|- )| (?:{_LINKS}|as|by the way)\b"
_END = rf"(?={_STOP}| and\b)"
_CAPITAL = r"(?!I\b)(?-i:\p{Lu})[\w'&-]*+"
_PROPER = rf"(?:(?:St|Mt)\. )?{_CAPITAL}(?: (?:(?:of|de|del|da|do|upon|am|van|von|&) )?{_CAPITAL}){{0,4}}+"
_WORD = r"[\p{L}][\w'&/+#-]*+"
_PLACE = (
    rf"(?:the city of |downtown |central )?(?:(?P<place>{_PROPER})|(?P<plain>{_WORD}(?: {_WORD}){{0,2}}?))"
)
_PLACE_END = (
    rf"(?:{_END}|(?= (?:with|for|in|near|at|from|on|last|this|about|right|yesterday|today"
    rf"|recently|a|\d+|\w+ \w+ ago)\b))"
)
_NUMBER = (
    rf"(?P<number>\d{{1,3}}|(?:{'|'.join(known.NUMBER_WORDS)})(?:[- ](?:{'|'.join(known.NUMBER_WORDS)}))?)\b"
)
_YEARS_OLD = r"(?:[- ](?:years?|yrs?)[- ]old| ?y/?o| years of age)\b"
_JOB = rf"(?P<job>(?:(?!{known.NOT_A_JOB}){_WORD} ){{0,3}}(?!{known.NOT_A_JOB}){known.OCCUPATION})"
_JOB_END = rf"(?:{_END}|(?= (?:at|for|in|with|from|who|by|based|living|working|looking|studying)\b))"
_ANY_JOB = rf"(?P<job>{_WORD}(?: {_WORD}){{0,3}}?){_JOB_END}"
_EMPLOYER = (
    rf"(?:the )?(?P<employer>{_PROPER})(?:{_END}|(?= (?:as|in|on|for|with|last|this|today|yesterday)\b))"
)
_AND_EMPLOYER = rf"(?: (?:at|for) {_EMPLOYER})?"
_DIET = rf"(?:an? )?(?:strict(?:ly)? |fully |completely )?(?P<diet>{known.DIET})"
_BADLY = r"(?:(?:a bit|very|severely|highly|mildly|slightly|extremely|deathly|seriously|super|badly) )?"
_THINGS = (
    rf"(?P<things>.{{2,120}}?)(?= ?(?:$|[;!?(–—…\p{{So}}]|[.:](?!\w)|- )|,? (?:{_LINKS}"
    rf"|especially|even|to be honest)\b)"
)
_LIKE, _DISLIKE = "(?:love|like|enjoy|adore)", "(?:hate|dislike|detest|loathe|despise|cannot stand)"

_ITEM_BREAK = regex.compile(r",? (?:and|or|&) (?:also )?(?:to )?|, ", regex.IGNORECASE)
_NEW_CLAUSE = regex.compile(
    rf"(?:,|,? and|,? or) {_ADV}(?:\w+ly )?(?:I|we|my(?! {known.PET})|it|that|this|they|he|she"
    r"|there|the|you|what|how"
    r"|can|could|would|do|any|please|not|am|is|are|have|had|will|want|need|find|get|try|think|live|work"
    rf"|prefer|avoid|must|never|nothing|{_LIKE}|{_DISLIKE}|{known.ASIDE})\b"
    r"| (?:I|when|whenever|if|while|at all|after all|a lot|very much|so much)\b"
    r"| as (?:well|I|it|they|you)\b|, as\b",
    regex.IGNORECASE,
)
_ONE_THING = regex.compile(r"fish and chips|rock and roll|mac and cheese|black and white|arts and crafts")


@cache
def rules() -> list[tuple[regex.Pattern[str], Reading]]:
    """Each pattern is matched at the start of an asserted clause."""
    name = rf"(?:(?P<name>{_PROPER})|(?P<plain>\p{{L}}++(?: \p{{L}}++)??)){_END}"
    table: list[tuple[str, Reading]] = [
        # Name
        (rf"my (?:first |full )?name is {_ADV}{name}", _name),
        (rf"{_AM}(?:called )?(?P<name>{_PROPER}){_END}", _name),
        (rf"(?P<firm>(?:please |just |you can )?call me|{_I}go by) (?P<name>{_PROPER}){_END}", _name),
        (rf"(?P<firm>{_I}{_HAVE}changed my name to|my name is now) (?P<name>{_PROPER}){_PLACE_END}", _name),
        # Age
        (rf"(?:{_AM}|my age is ){_NUMBER}(?:(?P<years>{_YEARS_OLD})|{_END}|(?= today\b))", _age),
        (rf"(?:{_AM}|as )an? {_NUMBER}(?P<years>{_YEARS_OLD})(?: {_JOB}{_JOB_END}{_AND_EMPLOYER})?", _age),
        (
            rf"{_I}{_HAVE}turned {_NUMBER}(?:{_END}|(?= (?:today|yesterday|last (?:week|month)|this"
            rf"|on)\b))(?!,? (?:in|back) )",
            _age,
        ),
        # City
        (
            rf"(?:{_WE}(?:live|reside)|{_AM}(?:living|based)|{_WE}have {_ADV}been living) in "
            rf"{_PLACE}{_PLACE_END}",
            _city,
        ),
        (
            rf"(?:{_WE}live (?:alone|in an? (?:\w+ ){{0,2}}{known.DWELLING})|my home is)"
            rf" in {_PLACE}{_PLACE_END}",
            _city,
        ),
        (rf"{_WE}have lived in {_PLACE}(?= (?:since|all my life|for .{{1,20}} now)\b)", _city),
        (
            rf"{_WE}{_HAVE}(?P<moved>moved|relocated) (?:house |back )?(?:from (?P<origin>{_PROPER}) )?to "
            rf"{_PLACE}{_PLACE_END}",
            _city,
        ),
        (rf"(?P<ends>{_DONT}live in|{_WE}{_HAVE}moved (?:out of|away from)) {_PLACE}{_PLACE_END}", _city),
        # Work
        (
            rf"(?:{_I}work|{_AM}(?:working|employed)|{_I}have been working) as an? "
            rf"{_ANY_JOB}{_AND_EMPLOYER}",
            _work,
        ),
        (
            rf"(?:{_I}work|{_AM}working|{_I}have been working) (?:at|for) {_EMPLOYER}"
            rf"(?: as an? {_ANY_JOB})?",
            _work,
        ),
        (rf"{_I}work (?:at|in|for) (?P<employer>(?:an?|the) (?:\w+ )?{known.WORKPLACE}){_JOB_END}", _work),
        (rf"{_I}work in (?:the (?=\w+ industry))?(?P<field>{known.FIELD})(?: industry)?{_JOB_END}", _work),
        (rf"{_AM}an? {_JOB}{_JOB_END}{_AND_EMPLOYER}", _work),
        (rf"as an? {_JOB}{_AND_EMPLOYER}(?=, I (?!would|was|had|used|want to be able)\w)", _work),
        (
            rf"{_I}{_HAVE}(?P<moved>started|got|landed) (?:work(?:ing)?|(?:a|my) (?:new )?job) "
            rf"(?:as an? {_ANY_JOB}{_AND_EMPLOYER}|(?:at|with) {_EMPLOYER}(?: as an? {_ANY_JOB})?)",
            _work,
        ),
        (
            rf"(?P<ends>{_DONT}work (?:at|for)|{_I}{_HAVE}(?:quit|left) my job at"
            rf"|{_I}(?:quit|resigned from)) {_EMPLOYER}",
            _work,
        ),
        (rf"(?P<ends>{_NOT})an? {_JOB}{_END}", _work),
        (
            rf"(?:{_I}{_HAVE}(?:(?:quit|lost|left) my job|(?:got|was|been) (?:fired|laid off"
            rf"|made redundant)|retired)|{_AM}(?:unemployed|retired))(?:{_END}"
            rf"|(?= (?:today|yesterday|last|this)\b))",
            _out_of_work,
        ),
        # Diet
        (
            rf"(?:{_AM}|{_I}{_HAVE}(?:went|gone|became|become|decided to go) ){_DIET}"
            rf"(?:{_END}|(?= (?:last|who)\b))",
            _diet,
        ),
        (rf"{_I}have been {_DIET}(?:{_END}|(?= for\b))|as {_DIET}(?=, I )", _diet),
        (
            rf"(?:{_I}(?:strictly )?(?:follow|eat|keep|adhere to|stick to)|{_AM}(?:on|following)) "
            rf"{_DIET}(?: diet\b|{_END})",
            _diet,
        ),
        (
            rf"(?P<ends>{_NOT}|{_I}{_HAVE}(?:stopped|quit|gave up|given up|am giving up)(?: on)? being )"
            rf"{_DIET}(?:{_END}"
            rf"|(?= last\b))",
            _diet,
        ),
        (
            rf"{_I}(?:do not|never|cannot|no longer) eat (?P<food>{known.FOOD}(?:(?:,|,? or|,? and) "
            rf"{known.FOOD})*){_END}",
            _shunned,
        ),
        (rf"{_I}{_HAVE}(?:eat|started eating|am eating) (?P<food>{known.FOOD}) (?:again|now){_END}", _eaten),
        (rf"{_I}{_HAVE}(?:had|ate|eaten) (?:an? |some |my first )?{known.MEAT}(?![- ]free)", _lapsed),
        # Allergies
        (rf"{_AM}{_BADLY}(?:allergic|intolerant) to {_THINGS}", _allergy),
        (
            rf"{_I}have (?:developed )?(?:an? )?(?:\w+ )?(?:allergy|allergies|intolerance) to {_THINGS}",
            _allergy,
        ),
        (
            rf"{_I}have (?:an? )?(?:(?:severe|mild|bad|serious|slight|life-threatening) )?"
            rf"(?P<things>(?!no |an? |some |had )\p{{L}}++(?: nut| mite)?) (?:allergy|allergies"
            rf"|intolerance)(?:{_END}|(?= that\b))",
            _allergy,
        ),
        (rf"{_AM}{_BADLY}(?P<things>lactose|gluten)[- ]intolerant\b", _allergy),
        (
            rf"(?:{_AM}(?:a )?|{_I}have )co?eliac(?: disease)?{_END}",
            lambda _: iter([Claim("allergy", "gluten")]),
        ),
        (rf"(?P<ends>{_NOT})allergic to {_THINGS}", _allergy),
        (rf"(?P<ends>{_NOT})(?P<things>lactose|gluten)[- ]intolerant\b", _allergy),
        # Likes and dislikes
        (rf"(?P<ends>I (?:used to|no longer) ){_LIKE} {_THINGS}", _taste("like")),
        (rf"(?P<ends>I (?:used to|no longer|do not) )(?:hate|dislike) {_THINGS}", _taste("dislike")),
        (
            rf"(?:{_I}(?:{_LIKE}|prefer)|I have always (?:loved|liked|enjoyed)|{_AM}an? "
            rf"(?:(?:big|huge) )?fan of) {_THINGS}",
            _taste("like"),
        ),
        (
            rf"my (?:all-time |absolute )?favou?rite (?P<sort>\w++(?: \w++)?) is {_THINGS}",
            _taste("favourite"),
        ),
        (
            rf"(?:{_I}(?:{_DISLIKE}|do not {_ADV}(?:like|enjoy)|have an? (?:\w+ )?aversion to)"
            rf"|{_AM}not (?:a (?:(?:big|huge) )?fan|fond) of) {_THINGS}",
            _taste("dislike"),
        ),
    ]
    return [(regex.compile(pattern, regex.IGNORECASE), reading) for pattern, reading in table]


def _part(found: Found, name: str) -> str:
    return found.groupdict().get(name) or ""


def _is(kind: str, text: str) -> bool:
    return regex.match(kind, text, regex.IGNORECASE) is not None


def _has(kind: str, text: str) -> bool:
    return regex.search(rf"\b{kind}", text, regex.IGNORECASE) is not None


def _is_first_name(name: str) -> bool:
    return word_info(name.lower()).listed & (FIRST_NAME | COMMON) == FIRST_NAME


def _name(found: Found) -> Iterator[Claim]:
    name = _part(found, "name") or _part(found, "plain").title()
    bare = found.string[:4].lower() == "i am"
    if _part(found, "plain") and not found.string.replace("I ", "").islower():
        return
    # "My name is Ted" leaves no doubt, but "I am Danish" needs the list.
    doubtful = bare or _part(found, "plain") or _part(found, "firm")
    if (doubtful and _has(known.NOT_A_NAME, name) and not (name.endswith("ed") and _is_first_name(name))) or (
        bare and (name.isupper() or "'s" in name)
    ):
        return
    yield Claim("name", name, firm=bool(_part(found, "firm")), certain=not bare)


def _age(found: Found) -> Iterator[Claim]:
    number = found["number"].lower()
    age = (
        int(number)
        if number.isdigit()
        else sum(known.NUMBER_WORDS[word] for word in regex.split("[- ]", number))
    )
    # A bare small number is more often a rank or a size than an age.
    if (5 if _part(found, "years") else 13) <= age <= (115 if _part(found, "years") else 99):
        yield Claim("age", str(age))
        yield from _work(found)


def _city(found: Found) -> Iterator[Claim]:
    place, moved = _part(found, "place") or _part(found, "plain").title(), bool(_part(found, "moved"))
    kind, event = kind_of_place(place), found.string if moved else ""
    if _part(found, "plain") and (kind != CITY or _is(known.NOT_A_TOWN, place)):
        return
    if moved and regex.match(
        r" for (?:the|a|\w+) (?:day|night|week|weekend|summer|winter)s?\b", found.string[found.end() :]
    ):
        return
    # Software has the names of towns too.
    from_a_place = not _part(found, "origin") or kind_of_place(found["origin"])
    if moved and (not from_a_place or _has(known.SOFTWARE, found.string)):
        return
    if kind == REGION:
        if moved:
            yield Claim("city", "", ends=True, event=event)
    elif (
        kind
        or _is(known.LIKE_A_VILLAGE, place)
        or not (moved or place.isupper() or _is(known.NOT_A_HOME, place))
    ):
        place = place.title() if place.isupper() and len(place) > 3 else place
        yield Claim("city", place, ends=bool(_part(found, "ends")), certain=bool(kind), event=event)


def _work(found: Found) -> Iterator[Claim]:
    ends, event = bool(_part(found, "ends")), found.string if _part(found, "moved") else ""
    if _has(known.POINTS_ELSEWHERE + "|\\b(?:team|result|way|group|pair)$", _part(found, "job")):
        return
    for part, prefix in ("job", ""), ("employer", "at "), ("field", "in "):
        if (value := _part(found, part)) and not _is(known.NOT_AN_EMPLOYER, value):
            yield Claim("work", prefix + value.removeprefix("new "), ends=ends, event=event)


def _out_of_work(found: Found) -> Iterator[Claim]:
    yield Claim("work", "", ends=True, event=found.string)


def _diet(found: Found) -> Iterator[Claim]:
    diet = found["diet"].lower().replace(" ", "-")
    usual = {"veggie": "vegetarian", "pescetarian": "pescatarian", "ketogenic": "keto"}
    yield Claim("diet", usual.get(diet, diet), ends=bool(_part(found, "ends")))
    if _part(found, "ends") and usual.get(diet, diet) == "vegetarian":
        yield Claim("diet", "no meat", ends=True)


def _shunned(found: Found) -> Iterator[Claim]:
    return (Claim("diet", f"no {food.lower()}") for food in _ITEM_BREAK.split(found["food"]))


def _eaten(found: Found) -> Iterator[Claim]:
    food = found["food"].lower()
    broken = ("vegan", "vegetarian", "pescatarian") if food == "meat" else ()
    return (Claim("diet", diet, ends=True) for diet in (f"no {food}", *broken))


def _lapsed(_: Found) -> Iterator[Claim]:
    return (Claim("diet", diet, doubts=True) for diet in ("no meat", "vegan", "vegetarian", "pescatarian"))


def _things(found: Found) -> str:
    return _NEW_CLAUSE.split(found["things"], maxsplit=1)[0].strip(" ,").removeprefix("also ")


def _allergy(found: Found) -> Iterator[Claim]:
    for item in _ITEM_BREAK.split(_things(found)):
        allergen = regex.sub(r"(?i)^(?:both|all|most|some|certain|the|my|our) ", "", item)
        if len(allergen.split()) > 3 or _has(known.POINTS_ELSEWHERE + "|\\b(?:that|my)\\b", allergen):
            return
        if allergen and not _is(known.NOT_AN_ALLERGEN, allergen):
            yield Claim("allergy", allergen, ends=bool(_part(found, "ends")))


def _taste(slot: Slot) -> Reading:
    def read(found: Found) -> Iterator[Claim]:
        things = _things(found)
        if (
            not 0 < len(things.split()) <= 14
            or _has(known.POINTS_ELSEWHERE, things)
            or _is(known.NOT_A_TASTE, things)
        ):
            return
        things = regex.sub(r"^(\w+) to (\w+)$", r"\1 over \2", things) if "prefer" in found[0] else things
        items = _ITEM_BREAK.split(things)
        listed = all(" " not in item for item in items) and not _ONE_THING.fullmatch(things)
        sort = _part(found, "sort").lower()
        for item in items if listed and not sort else [things]:
            yield Claim(slot, item.strip('"“”'), ends=bool(_part(found, "ends")), label=sort)

    return read
