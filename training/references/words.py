"""Counts which pronouns follow each noun and each first name, to tell people from things and men from women."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import typer
from faker.providers import person

from ...discourse.references.word_classes import WORD_CLASSES
from ...syntax.tables import write_lines
from ..sources import raw_lines

_SCORED_ON = "gap_wikipedia"
_SIGNS = {"he": "he", "his": "he", "him": "he", "himself": "he", "she": "she", "her": "she", "herself": "she"} | {
    "it": "thing", "its": "thing", "itself": "thing", "which": "thing", "who": "person"
}  # fmt: skip
_SIGN = re.compile(rf" ({'|'.join(_SIGNS)}|He|She|His|Her|It|Its)\b")
# "a baker who", "the mill and its", "the baker sold her"
_NOUN_BEFORE_RELATIVE = re.compile(r" ([a-z]{3,}) ?,?$")
_NOUN_BEFORE_POSSESSIVE = re.compile(
    r"\b(?:[Tt]he|[Aa]n?) (?:[a-z]+ )?([a-z]{3,}) (?:and|[a-z]+ed|has|had|lost|made|took)$"
)
_FULL_NAME = re.compile(r"(?<![\w-])([A-Z][a-zà-ÿ]+)(?: [A-Z][\w.]+)+")
_NOUN_REACH, _NAME_REACH = 40, 150
_LEAST_COUNT = 2
_FIRST_NAME = re.compile("[A-Z][a-zà-ÿ]{2,}")
_LISTED_NAME_COUNT = 3


def _count(line: str, counts: defaultdict[str, Counter[str]]) -> None:
    previous = 0
    for sign in _SIGN.finditer(line):
        word, start = sign[1].lower(), sign.start()
        pattern = _NOUN_BEFORE_RELATIVE if word in ("who", "which") else _NOUN_BEFORE_POSSESSIVE
        if word in ("who", "which", "his", "her", "its") and (
            noun := pattern.search(line, max(start - _NOUN_REACH, 0), start)
        ):
            counts[noun[1]][_SIGNS[word]] += 1
        names = list(_FULL_NAME.finditer(line, max(start - _NAME_REACH, previous), start))
        if word in ("who", "which"):
            if names and start - names[-1].end() <= 2:
                counts[names[-1][1]][_SIGNS[word]] += 2
            continue
        if len(names) == 1:
            counts[names[0][1]][_SIGNS[word]] += 1
        previous = sign.end()


def _add_listed_names(counts: defaultdict[str, Counter[str]]) -> None:
    """Most first names are too rare in the text. Faker lists them for many countries."""
    providers = [import_module(f"{person.__name__}.{locale.name}").Provider for locale in iter_modules(person.__path__)]
    for sign, kind in (("he", "male"), ("she", "female")):
        fields = (f"first_names_{kind}", f"first_romanized_names_{kind}")
        listed = Counter(name for own in providers for field in fields for name in set(vars(own).get(field, ())))
        for name in filter(_FIRST_NAME.fullmatch, listed):
            counts[name][sign] += _LISTED_NAME_COUNT + listed[name] - 1


def _class_of(signs: Counter[str]) -> str:
    """Each share is drawn towards its usual value, so that a rare word gets a middling class."""
    gendered = signs["he"] + signs["she"]
    personal = (gendered + signs["person"] + 1) / (signs.total() + 2)
    female = (signs["she"] + 0.5) / (gendered + 1.5)
    return f"{bisect([0.15, 0.35, 0.6, 0.78], personal)}{bisect([0.12, 0.25, 0.45, 0.68], female) if gendered else '?'}"


def main(data: Path = typer.Option(...)) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, line in raw_lines(data):
        if source != _SCORED_ON:
            _count(line, counts)
    _add_listed_names(counts)
    kept = sorted(word for word, signs in counts.items() if signs.total() >= _LEAST_COUNT)
    write_lines(WORD_CLASSES, (_class_of(counts[word]) + word for word in kept))
    print(f"{len(kept):,} words")


if __name__ == "__main__":
    typer.run(main)
