"""Fills the templates with names and values, and sets them in a diary or a chat."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import yaml
from faker import Faker

FILLINGS = 12  # of each template
_DOSES = (2.5, 5, 10, 15, 20, 25, 40, 50, 75, 100, 150, 500)
_CHOICE = re.compile(r"\(([^()]*~[^()]*)\)")
_PLACEHOLDER = re.compile(r"<([a-z]+)\d?>")


def rows_of(name: str) -> list[str]:
    return [row for row in Path(__file__).with_name(name).read_text().splitlines() if not row.startswith("#")]


def filled_templates() -> Iterator[str]:
    filler = _Filler()
    return (filler.fill(template) for template in rows_of("templates.txt") for _ in range(FILLINGS))


class _Filler:
    def __init__(self) -> None:
        self._chance, self._fakers = (
            Random(0),
            [Faker(place) for place in ("en_GB", "en_US", "en_IN", "en_IE", "en_NZ")],
        )
        Faker.seed(0)
        listed = yaml.safe_load(Path(__file__).with_name("fillers.yaml").read_text())
        self._listed = {kind: words.split(", ") for kind, words in listed.items()}

    def fill(self, row: str) -> str:
        chance, filled = self._chance, {}
        while _CHOICE.search(row):
            row = _CHOICE.sub(lambda found: chance.choice(found[1].split("~")), row)
        row = _PLACEHOLDER.sub(lambda found: filled.setdefault(found[0], self._any(found[1])), row)
        row = re.sub(r" (?=[,:]|'s| )", "", row)
        if " // " in row:
            return row
        style = chance.random()
        row = row.lower().replace(". {", " {").rstrip(".") if chance.random() < 0.25 else _capitalised(row)
        if style < 0.25:
            speaker = self._any(chance.choice(["name", "name", "elder"]))
            return f"{self._any('chatter')} // {speaker}> {row}"
        if style < 0.35:
            return f"{self._any('name')}> {self._any('chatter')} // {row}"
        return (
            f"{self._any('filler')} {row}"
            if style < 0.55
            else f"{row} {self._any('filler')}"
            if style < 0.65
            else row
        )

    def _any(self, kind: str) -> str:
        pick, number, faker = self._chance.choice, self._chance.randint, self._chance.choice(self._fakers)
        made = {
            "name": faker.first_name,
            "doctor": lambda: f"{pick(['Dr', 'Dr', 'Dr.'])} {faker.last_name()}",
            "mister": lambda: f"{pick(['Mr', 'Mrs', 'Ms', 'Mr.', 'Miss'])} {faker.last_name()}",
            "anyone": lambda: pick(
                [self._any("name")] * 4 + [self._any("mister"), f"{faker.first_name()} {faker.last_name()}"]
            ),
            "town": lambda: pick(self._listed["town"]),
            "address": lambda: (
                f"{number(1, pick([30, 99, 900]))} {faker.last_name()} {pick(self._listed['street'])}"
            ),
            "firm": lambda: (
                f"{faker.last_name()} {pick(self._listed['trade'])}"
                if number(0, 2)
                else pick(self._listed["brand"])
            ),
            "rent": lambda: pick(["£", "$", "€", "", ""]) + format(number(60, 520) * 5, pick([",", ""])),
            "dose": lambda: f"{pick(_DOSES)}{pick(['mg', 'mg', ' mg', 'mcg', ''])}",
            "code": lambda: "".join(str(number(0, 9)) for _ in range(pick([4, 4, 4, 4, 3, 5, 6]))),
            "password": lambda: pick(["", "", "-"]).join(faker.words(2)) + str(number(1, 2030)),
        }
        return made[kind]() if kind in made else pick(self._listed[kind])


def _capitalised(row: str) -> str:
    return re.sub(r"^(\[?)(\w)", lambda found: found[1] + found[2].upper(), row)
