"""Closed classes of words that bear on names."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


TITLES = _words(
    """mr mrs ms miss mx dr doctor doctora prof professor sir dame lord lady rev pastor coach aunt auntie
    aunty uncle herr frau tante onkel don doña señor señora sr sra lic tío tía signor signora madame
    monsieur mme"""
)
ABBREVIATED = _words("mr mrs ms mx dr prof rev sr sra lic mme st")  # a full stop after these ends nothing
# A family calls its members by these as if they were names.
RELATIVES = _words(
    """mum mummy mom mommy mam mammy mama momma dad daddy papa gran granny grandma grandpa grandad granddad
    nan nana amma appa oma opa mutti vati mamá papá abuela abuelo abuelita abuelito maman mamie papi
    mamma nonna nonno mãe vovó vovô"""
)
ROLES = _words(
    """brother sister son daughter cousin niece nephew wife husband boyfriend girlfriend partner friend
    mate boss manager colleague coworker neighbour neighbor landlord landlady flatmate roommate dentist
    therapist teacher baby girl boy guy lad man woman"""
)
PETS = _words(
    """dog puppy pup cat kitten kitty rabbit bunny hamster parrot budgie tortoise horse pony ferret gerbil
    goldfish beagle terrier greyhound corgi spaniel labrador retriever collie poodle dachshund husky pug
    bulldog whippet lurcher tabby hound hund katze kater welpe perro perra perrito gato gata chien chiot"""
)
# What is said of pets and seldom of people.
PET_CARE = PETS | _words(
    """vet kennel kennels kibble litter leash collar paw paws fur furball hairball tail bark barked barking
    purr purred purring meow meowed yowl yowled yowling hiss hissed spay spayed neutered flea fleas
    worms groomer crate pouch pouches chewed scratched scratching fed walkies tierarzt veterinario"""
)
# These end the name of a place, or start it.
STREETS = _words("street st road rd avenue ave lane")
PLACE_WORDS = STREETS | _words(
    """drive row square park beach bay hill lake mount river valley
    island bridge station airport hospital hotel cove village town city county forest gardens straße
    platz calle"""
)
ORGANISATION_WORDS = _words(
    """inc ltd llc plc co corp corporation company gmbh group bank university college school academy
    council trust institute press books labs studio studios agency clinic health insurance systems
    software technologies partners associates foundation society club united bakery pharmacy kitchen
    cafe café"""
)
CALENDAR = _words(
    """january february march april may june july august september october november december jan feb mar
    apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon
    tue tues wed thu thur thurs fri sat sun mondays tuesdays wednesdays thursdays fridays saturdays
    sundays christmas xmas easter thanksgiving halloween valentine eid diwali januar februar märz mai
    juni juli oktober dezember montag dienstag mittwoch donnerstag freitag samstag sonntag"""
)
# Oaths, greetings and the spellings of chat, which look like names to one who has not seen them.
NEVER_NAMES = _words(
    """god jesus christ ur lol lmao omg btw tbh imo idk ffs wtf fyi asap pls thx dont didnt cant wont
    isnt ive im thats whats hes shes theyre youre ok doesnt wasnt wouldnt couldnt havent hows whos wheres
    theres hey hi hello hiya bye thanks thank wow oh yeah yep yes congrats sorry dear cheers haha
    aw aww awww ah ahh ooh woah whoa woohoo phew yay ugh oops hmm yikes yum gosh yall y'all"""
)
# These stand in lower case between the words of one name.
PARTICLES = frozenset({"of", "de", "del", "da", "di", "van", "von", "der", "bin", "al", "upon"})

CLASSES = {
    word: name
    for name, members in {
        "care": PET_CARE,
        "pet": PETS,
        "role": ROLES,
        "organisation": ORGANISATION_WORDS,
        "place": PLACE_WORDS,
        "calendar": CALENDAR,
        "title": TITLES,
        "relative": RELATIVES,
    }.items()
    for word in members
}
