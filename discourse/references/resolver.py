"""The pass that finds a section's mentions."""

from collections.abc import Iterator, Sequence

from ..items import Analysis
from ..mentions import EntityType, Mention, Replacement

_TYPES: dict[str, EntityType | None] = {"PERSON": "PERSON", "ORG": "ORG", "PLACE": "PLACE", "NAME": None}


def resolve_references(section: Sequence[Analysis]) -> Iterator[None]:
    known: dict[str, Mention] = {}
    for analysis in section:
        sentence = analysis.sentence
        for first, kind in enumerate(sentence.entities):
            start = sentence.offset + sentence.starts[first]
            if kind not in _TYPES or start < analysis.item.start:
                continue
            last = first
            while last + 1 < len(sentence.words) and sentence.entities[last + 1] == "+":
                last += 1
            end = sentence.offset + sentence.starts[last] + len(sentence.words[last])
            name = " ".join(sentence.text[start - sentence.offset : end - sentence.offset].split())
            if earlier := known.get(name):
                mention = Mention(start, end, earlier.entity, earlier.type, (earlier.start, earlier.end))
            else:
                mention = known[name] = Mention(start, end, name, _TYPES[kind], None)
                if kind == "PERSON":
                    known.setdefault(sentence.words[last], mention)
            analysis.mentions.append(mention)
            if mention.entity != name:
                analysis.replacements.append(Replacement(start, end, mention.entity))
        yield
