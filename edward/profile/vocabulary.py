"""The kinds of word that the profile's rules know, each as a regular expression."""


def _any_of(listed: str) -> str:
    return f"(?:{'|'.join(word.replace('_', ' ') for word in listed.split())})\\b"


OCCUPATION = _any_of(
    r"""accountant actor actress actuary administrator advis[eo]r analyst animator apprentice architect
    archivist assistant attorney auditor baker banker barber barista barrister bartender bookkeeper
    broker builder butcher carer caregiver carpenter cashier CEO CFO CTO chef chemist cleaner clerk
    coach consultant contractor coordinator copywriter counsell?or curator dentist designer developer
    dev director doctor economist editor educator engineer entrepreneur executive farmer firefighter
    florist founder freelancer hairdresser illustrator inspector instructor intern interpreter janitor
    journalist judge lawyer lecturer librarian manager marketer mechanic midwife nanny nurse officer
    paralegal paramedic pharmacist physicist pilot planner plumber postdoc postman practitioner priest
    producer professor programmer psychiatrist realtor receptionist recruiter reporter representative
    researcher salesman salesperson scientist secretary servant soldier solicitor specialist student
    supervisor surgeon surveyor sysadmin tailor teacher trainer translator tutor vet veterinarian
    waiter waitress welder GP \w*therapist \w+ologist \w+[ti][ir]?ician electrician technician
    physician optician dietitian social_worker (?:bus|truck|lorry|taxi|train|delivery)_driver
    flight_attendant (?:estate|travel|insurance)_agent
    (?:professional|freelance)_(?:artist|writer|photographer|musician|dancer)"""
)
# "A terrible chef" and "an aspiring pilot" are neither.
NOT_A_JOB = _any_of(
    """aspiring future former retired ex wannabe would-be amateur hobby hobbyist home AI chat
    virtual good bad great terrible poor decent better awful lousy real bit little big huge very
    natural avid quick slow harsh the a an of to for with my like not"""
)
FIELD = _any_of(
    """accounting advertising agriculture banking biotech consulting construction design education engineering
    fashion finance government healthcare hospitality HR insurance IT journalism law logistics manufacturing
    marketing media publishing real_estate research retail sales software tech"""
)
DIET = _any_of(
    r"""vegan vegetarian veggie pesc[ae]tarian flexitarian plant-based keto(?:genic)? paleo halal kosher
    low[-_](?:carb|sodium|fodmap) (?:gluten|dairy|lactose|sugar)[-_]free"""
)
FOOD = _any_of("meat red_meat pork beef fish seafood shellfish dairy gluten eggs sugar")
# People say that they are allergic to these, and are not.
NOT_AN_ALLERGEN = _any_of(
    """mondays? mornings? work meetings? drama bullshit bs nonsense people stupid\\w* idiots?
    commitment exercise small_talk authority responsibility housework homework maths? paperwork
    bureaucracy jargon lies liars change anything everything nothing something"""
)
# A name never follows "I am" if it is one of these, though they take a capital.
NOT_A_NAME = _any_of(
    r"""\w+(?:ish|ese|ic|ist|ing|ed|ful|less) \w{3,}i?can \w{4,}[ai]an asian indian korean german french
    dutch greek swiss thai czech arab \w+(?:aeli|stani|aqi|eshi) muslim hindu sikh mormon black
    white latin[oax] filipin[oa] ok okay fine good great sorry back here home done not so very the a
    an in on off out up ready happy sad sure free late busy sick ill single gay bi trans male female
    new old batman god vegan vegetarian aries taurus gemini cancer leo virgo libra scorpio sagittarius
    capricorn aquarius pisces later when if at after before tomorrow tonight today now maybe crazy
    anytime asap soon please and or is too also still just wrong spel[lt]
    \w+day hard long short common on"""
)
# Towns whose names are everyday words, when nothing is capitalised.
NOT_A_TOWN = _any_of("reading mobile nice split male man independence surprise enterprise orange bath van")
# A taste that holds one of these points at something in the conversation, and means nothing outside it.
POINTS_ELSEWHERE = _any_of(
    """it its it's this these those them they their theirs you your yours u ya he him his she her here there
    how what when where why whatever both either neither each ones? such same other others former latter first
    second third options? ideas? suggestions? recommendations? tips? too more less most all any some
    everything anything something things? stuff today tonight"""
)
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
NUMBER_WORDS = dict(zip(_NUMBERS.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
NOT_A_HOME = _any_of(
    """hope fear denial hell sin peace excel emacs vim slack outlook jira terminal flat apartment room unit
    building"""
)
NOT_AN_EMPLOYER = _any_of(r"home night \w+day christmas easter")
# These open a remark on something just mentioned, or a figure of speech.
NOT_A_TASTE = (
    _any_of(
        r"that my our me myself we I is was so very not being_able to_(?:be|say|admit|ask|think"
        r"|hear|see|know|bother|break|tell)"
    )
    + (
        r"|(?:the|an?) (?!(?-i:\p{Lu}\S*+ ?){1,4}$|(?:outdoors|beach|sea|ocean|mountains"
        r"|countryside|rain|snow|cold|heat|gym)$)"
    )
    + r"|.*\b(?:that|to|of|with|for|in|about|and|or|the|an?)$|.*\bis my\b|.*[\[\]{}<>=]"
)
DWELLING = _any_of("flat apartment house studio condo cottage")
WORKPLACE = _any_of(
    """bakery bank charity clinic company factory firm hospital hotel lab museum nonprofit pharmacy restaurant
    school shop startup store supermarket university warehouse"""
)
# Places too small for the list of places still show it in their names.
LIKE_A_VILLAGE = r".{3,}(?:ton|ham|ville|burg|bury|dorf|ford|wick| Bridge| Falls| Springs| Bay| Heights)$"
# After a comma these close a remark, and are no item of a list.
ASIDE = _any_of(
    """unfortunately sadly apparently obviously honestly actually really seriously mostly mainly basically
    thanks thank remember ok okay right sorry fyi ugh haha anyway anyways mate"""
)
PET = _any_of("cats? dogs? rabbits? horses? hamsters?")
MEAT = _any_of("meat steak bacon chicken beef pork lamb")
SOFTWARE = _any_of(
    """databases? db servers? clusters? hosting backend frontend framework library api cloud region instances?
    repo(?:sitory)? codebase pipelines? queues? storage deploy\\w* migrat\\w+ app services?
    postgres mysql aws"""
)
