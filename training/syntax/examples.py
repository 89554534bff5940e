"""Labelled sentences, and the rewritten copies that teach the models text as people really send it."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...syntax.features import entity_marks

LONGEST_SENTENCE = 100
_OPTIONAL_DEPS = frozenset("acl advcl advmod amod appos npadvmod parataxis prep relcl".split())
_PAUSES = frozenset([",", ".", ":", "``", "''"])


@dataclass(slots=True)
class Example:
    words: list[str]
    tags: list[str]
    heads: list[int]
    deps: list[str]
    entities: list[str]

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Example":
        entities = entity_marks(len(record["words"]), record["entities"])
        return cls(record["words"], record["tags"], record["heads"], record["deps"], entities)

    def select(self, tokens: Sequence[int]) -> "Example | None":
        """These tokens in this order, or None if one of them would lose its head."""
        place = {token: index for index, token in enumerate(tokens)}
        if len(tokens) < 2 or any(self.heads[token] not in place for token in tokens):
            return None
        words, tags, deps, entities = (
            [column[token] for token in tokens] for column in (self.words, self.tags, self.deps, self.entities)
        )
        return Example(words, tags, [place[self.heads[token]] for token in tokens], deps, entities)

    def subtree(self, top: int) -> set[int]:
        tokens, grown = set(), {top}
        while grown:
            tokens |= grown
            grown = {token for token, head in enumerate(self.heads) if head in grown} - tokens
        return tokens

    def root_child(self, *deps: str) -> int | None:
        children = (i for i, head in enumerate(self.heads) if self.deps[head] == "ROOT" and self.deps[i] in deps)
        return next(children, None)

    def capitalized(self) -> "Example":
        return replace(self, words=[self.words[0][:1].upper() + self.words[0][1:], *self.words[1:]])


def examples_of(records: Iterable[dict[str, Any]]) -> Iterator[Example]:
    return (Example.from_record(record) for record in records if len(record["words"]) <= LONGEST_SENTENCE)


def unpunctuated(example: Example, rng: random.Random) -> Example | None:
    """Without its full stop, or without any pause or quotation mark."""
    dropped = _PAUSES if rng.random() < 0.5 else {"."}
    return example.select([token for token, tag in enumerate(example.tags) if tag not in dropped])


def shortened(example: Example, rng: random.Random) -> Example | None:
    """The main clause with most modifiers cut: short sentences are rare in books and common in requests."""
    dropped = {token for token, tag in enumerate(example.tags) if tag in (",", ":")}
    for token, dep in enumerate(example.deps):
        if dep in _OPTIONAL_DEPS and token not in dropped and rng.random() < (0.45 if dep == "prep" else 0.85):
            dropped |= example.subtree(token)
    short = example.select([token for token in range(len(example.words)) if token not in dropped])
    reads_well = short and len(short.words) <= 12 and not {"HYPH", "-LRB-", "-RRB-"}.intersection(short.tags)
    return short.capitalized() if short and reads_well and short.root_child("nsubj", "nsubjpass") is not None else None


def command(example: Example) -> Example | None:
    """ "You must close the door." gives "Close the door." """
    root = example.deps.index("ROOT") if "ROOT" in example.deps else 0
    if example.tags[root] != "VB" or example.words[-1] == "?":
        return None
    order = example.select(range(root, len(example.words)))
    return order and order.capitalized()


def question(example: Example, rng: random.Random) -> Example | None:
    """ "The mill has closed." gives "Has the mill closed?" or "Why has the mill closed?" """
    subject = example.root_child("nsubj", "nsubjpass")
    if subject is None or example.words[-1] != "." or example.root_child("conj", "ccomp") is not None:
        return None
    phrase = example.subtree(subject)
    verb = len(phrase)
    if max(phrase) + 1 != verb or verb >= len(example.words) - 2:
        return None
    if verb != example.root_child("aux", "auxpass") and example.words[verb] not in ("is", "are", "was", "were"):
        return None
    asked = example.select([verb, *range(verb), *range(verb + 1, len(example.words))])
    if asked is None or not asked.words[0].isalpha():
        return None
    asked.words[-1] = "?"
    if not asked.tags[1].startswith("NNP") and asked.words[1] != "I":
        asked.words[1] = asked.words[1].lower()
    if rng.random() < 0.6:
        return asked.capitalized()
    return Example(
        [rng.choice(["Why", "When", "How", "Where"]), *asked.words],
        ["WRB", *asked.tags],
        [asked.heads[1 + subject] + 1, *(head + 1 for head in asked.heads)],
        ["advmod", *asked.deps],
        ["", *asked.entities],
    )


def with_copies(example: Example, rng: random.Random) -> Iterator[Example]:
    """An example and a random few of its rewritings. Changes of case are made batch by batch."""
    forms: list[Example | None] = [example]
    if example.words[-1] == "?":
        forms.append(example)
    if rng.random() < 0.25:
        forms.append(shortened(example, rng))
    source = forms[-1] or example
    if rng.random() < 0.15:
        forms += [command(source), question(source, rng)]
    for form in filter(None, forms):
        if rng.random() < (0.3 if len(form.words) <= 12 else 0.06):
            form = unpunctuated(form, rng) or form
        yield form
