"""Which names are places, so that "I moved to Porto" gives a city and "I moved to Linux" does not."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from edward.language.words import words

PLACES_FILE = "places.txt"
CITY, TOWN, REGION = "c", "t", "r"


def place_key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(words(name)))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(256)
def kind_of_place(name: str) -> str | None:
    """CITY, TOWN, REGION for a country or a state, or None."""
    # Few lines name a home, so the list is searched as it is; as a dict it would take ten times the memory.
    listed, entry = _places(), f"\n{place_key(name)}\t".encode()
    found = listed.find(entry)
    return None if found < 0 else chr(listed[found + len(entry)])


@cache
def _places() -> bytes:
    return files("edward.profile").joinpath(PLACES_FILE).read_bytes()
