"""Measures masking both ways, on text that was written for other ends.

Missed: where an assistant's reply or a package's documentation has a placeholder such as `YOUR_API_KEY` or
`<password>`, a random secret with no vendor's prefix is put in its place. Masked: the same
texts and ordinary chat, untouched. Texts are split in two by their hash; only `--half tune` prints them.
"""

import random
import re
import string
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

import click

from benchmarks.corpus import haystacks
from edward.importers.masking import MASK, mask_secrets

_KIND = r"(?:[a-z]+[_-]){0,3}(?:password|api[_-]?key|token|secret(?:[_-]key)?|access[_-]key)(?:[_-]here)?"
PLACEHOLDER = re.compile(rf"(?i)<(?:your[_ -])?{_KIND}>|(?<![\w$<{{/.-])your[_-]{_KIND}(?![\w(>-]|\s?[=:])")


def texts(data: Path, more: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for name in ("longmemeval", "prefeval", "locomo", "molweni"):
        yield from ((name, message["text"]) for hay in haystacks(data, name) for message in hay["messages"])
    for package in distributions(path=[*sys.path, *more]):
        yield from (("READMEs", part) for part in (package.read_text("METADATA") or "").split("\n\n"))
        for file in (package.name != "edward" and package.files) or ():
            if file.suffix in (".py", ".md", ".rst") and re.search(
                rb"(?i)your[_ -]", source := file.read_binary()
            ):
                parts = source.decode(errors="replace").split("\n\n")
                yield from (("examples in code", part) for part in parts if PLACEHOLDER.search(part))


def secret_for(placeholder: str, chance: random.Random) -> str:
    if "password" in placeholder.lower():
        word = chance.choice(["Summer", "tiger", "Marzipan", "correcthorse"])
        return word + chance.choice(["", "2024", "7!", "_x9", "#41b"])
    alphabet = chance.choice([string.hexdigits[:16], string.ascii_letters + string.digits])
    return "".join(chance.choices(alphabet, k=chance.choice([16, 32, 40])))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--half", type=click.Choice(["tune", "test"]), default="test")
@click.option("--packages", "more", multiple=True, help="Another folder of installed packages to read.")
def main(data: Path, half: str, more: tuple[str, ...]) -> None:
    chance, counts = random.Random(0), Counter[tuple[str, str]]()
    for name, text in dict.fromkeys(texts(data, more)):
        if zlib.crc32(text.encode(errors="replace")) % 2 != (half == "test"):
            continue
        counts[name, "texts"] += 1
        if (masked := mask_secrets(text)) != text:
            counts[name, "texts masked"] += 1
            if half == "tune":
                start = masked.index(MASK)
                print("masked:", repr(text[max(0, start - 40) : start + 30]))
        for found in PLACEHOLDER.finditer(text):
            if "replace" in text[: found.start()].rpartition("\n")[2].lower():
                continue  # No secret would stand in "Replace YOUR_KEY with…".
            secret, (start, end) = secret_for(found[0], chance), found.span()
            counts["all", "secrets"] += 1
            if secret in mask_secrets(text[:start] + secret + text[end:]):
                counts["all", "secrets missed"] += 1
                if half == "tune":
                    print("missed:", repr(text[max(0, start - 50) : start] + secret + text[end : end + 15]))
    for (name, what), count in sorted(counts.items()):
        print(f"{name}: {count:,} {what}")


if __name__ == "__main__":
    main()
