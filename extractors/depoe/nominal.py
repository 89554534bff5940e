"""Relations that no verb states: appositions, titles, possessives and examples."""

from bisect import bisect
from collections.abc import Iterator

from ..confidence import size_class
from ..drafts import Argument, Draft
from ..extraction import Shape
from ..lexicon import words
from ..tokens import Phrase, Tokens, between, first, last, tokens_of
from .clauses import Clause
from .coordination import conjuncts, readings
from .features import CERTAINTY_CLASSES
from .nouns import noun, supplied_be, title_of, unsplit
from .tree import Tree
from .truth import enclosing, presupposed

Fact = tuple[str, Phrase, Phrase, Phrase]
"""The rule's name, and a subject, relation and object."""

# Below this the parser has most often mistaken a list for an apposition.
_LEAST_CERTAINTY = 0.6
_LOCATIVE = words("in at near outside from")
_NOUNS = words("NN NNS NNP NNPS")
_EVENT_ENDINGS = ("tion", "sion", "ment", "ing", "ure", "ance", "ence", "al", "death", "birth")
_EVENTS = words("use loss attempt move age life return rise fall visit effort bid claim")


def nominal_drafts(tree: Tree, clauses: dict[int, Clause], shape: Shape, limit: int) -> list[Draft]:
    drafts = []
    limit = limit if shape == "triples" else 1
    for token, dep in enumerate(tree.deps):
        if dep == "appos" and tree.certainty[token] > _LEAST_CERTAINTY:
            facts = region(tree, token) if tree.continues_name(token) else apposition(tree, token, limit)
        elif dep == "poss" and tree.tags[token] in (_NOUNS if shape == "clauses" else ("NNP", "NNPS")):
            facts = possessive(tree, token)
        elif tree.entities[token] == "PERSON" and token and tree.tags[token - 1] in _NOUNS:
            facts = title(tree, token, limit)
        elif dep == "prep" and tree.forms[token] in ("including", "as"):
            facts = examples(tree, token, limit)
        elif (
            dep == "prep" and tree.forms[token] in _LOCATIVE and shape == "clauses"
        ):  # a triple states it as (S, V O in, X)
            facts = location(tree, token)
        else:
            continue
        for rule, subject, relation, object_ in facts:
            if tokens_of(subject) and tokens_of(object_):
                features = (
                    rule,
                    size_class(tokens_of(subject).bit_count()),
                    size_class(tokens_of(object_).bit_count()),
                    bisect(CERTAINTY_CLASSES, tree.certainty[token]),
                    tree.tags[token],
                )
                drafts.append(
                    Draft(
                        Argument(subject),
                        relation,
                        Argument(object_),
                        (),
                        presupposed(enclosing(tree, clauses, token)),
                        features,
                    )
                )
    return drafts


def apposition(tree: Tree, second: int, limit: int) -> Iterator[Fact]:
    """ "Ana Holt, the mayor" and "the mayor, Ana Holt" both give (Ana Holt, is, the mayor)."""
    head, tags = tree.heads[second], tree.tags
    if second < head or tags[head] not in _NOUNS or tags[second] not in _NOUNS:
        return
    opening = first(tree.below[second])
    is_bracketed = tree.bracketed >> second & 1
    if tree.limiting >> opening & 1 or tree.entity(second) == "TIME" or (is_bracketed and tags[opening] != "DT"):
        return
    if (
        tree.bracketed >> head & 1
        or tree.limiting >> first(tree.below[head]) & 1
        or (tree.child(second, "cc") is not None and tags[head] == tags[second] and tags[opening] != "DT")
    ):
        return
    before = noun(tree, head, -(1 << opening) | title_of(tree, head)).whole
    is_name_second = (
        tags[second].startswith("NNP") and not tags[head].startswith("NNP") and tree.forms[opening] not in ("a", "an")
    )
    # Two bare nouns of a kind are more likely a list than two names for one thing.
    if (
        tags[head] == tags[second]
        and tags[opening] not in ("DT", "PRP$")
        and tree.child(second, "poss") is None
        and tree.child(second, "prep") is None
    ):
        return
    if tags[head] in ("NNS", "NNPS") and tags[second] not in ("NNS", "NNPS") and tree.child(second, "conj") is not None:
        yield "apposition", before, ("are",), unsplit(tree, second).whole
        return
    for member in readings(tree, second, limit):
        if is_name_second:
            yield "name in apposition", member.whole, (supplied_be(tree, second),), before
        elif not member.context:
            has_clause = any(tree.deps[modifier] in ("relcl", "acl") for modifier in member.modifiers)
            yield ("apposition", before, (supplied_be(tree, head),), member.core if has_clause else member.whole)


def title(tree: Tree, start: int, limit: int) -> Iterator[Fact]:
    """ "Acme chair Edith Lang" gives (Edith Lang, is chair of, Acme); "poet Ann Lee", (Ann Lee, is, poet)."""
    name = start
    while (
        name < tree.heads[name]
        and tree.entities[tree.heads[name]] == "+"
        and tree.entity_start(tree.heads[name]) == start
    ):
        name = tree.heads[name]
    tokens = tree.tidy(title_of(tree, name))
    if (
        not tokens
        or tree.tags[last(tokens)] == "NNS"
        or min(tree.certainty[first(tokens) : start]) < _LEAST_CERTAINTY / 2
    ):
        return
    person = between(start, name + 1)
    owner = _owner(tree, tokens)
    roles = tokens & -(1 << owner.bit_length())
    if owner and tree.tags[first(roles or 1)] == "POS":
        roles &= roles - 1
    parts = _split_roles(tree, roles) if limit > 1 else [roles]
    for role in filter(None, parts):
        if owner:
            yield "title with owner", person, ("is", role, "of"), owner
        else:
            yield "title", person, ("is",), role


def _owner(tree: Tree, title: Tokens) -> Tokens:
    """The organisation or place that opens a title, or its possessor."""
    start = first(title) + (tree.tags[first(title)] == "DT")
    for token in range(start, last(title)):
        if tree.tags[token] == "POS":
            return title & between(0, token)
    if tree.entities[start] in ("ORG", "PLACE") or (
        tree.tags[start] == "NNP" and tree.words[last(title)].islower() and tree.entities[start] != "PEOPLE"
    ):
        end = start + 1
        while end < last(title) and (
            tree.entities[end] == "+" or (tree.tags[end].startswith("NNP") and tree.words[last(title)].islower())
        ):
            end += 1
        return between(start, end) & title if end <= last(title) else 0
    return 0


def _split_roles(tree: Tree, roles: Tokens) -> list[Tokens]:
    for token in range(first(roles or 1), last(roles)):
        if tree.forms[token] == "and" and tree.tags[token - 1] in _NOUNS:
            return [tree.tidy(roles & between(0, token)), tree.tidy(roles & -(2 << token))]
    return [roles]


def possessive(tree: Tree, owner: int) -> Iterator[Fact]:
    """ "Acme's Leeds plant" gives (Acme, has, Leeds plant). An act, as in "Acme's decision", is not had."""
    head = tree.heads[owner]
    is_known = tree.tags[owner].startswith("NNP") or tree.forms[first(tree.below[owner])] == "the"
    if (
        not is_known
        or tree.entity(owner) == "TIME"
        or tree.tags[head] not in _NOUNS
        or tree.entity_start(head) <= owner
    ):
        return
    if (
        tree.forms[head].removesuffix("s").endswith(_EVENT_ENDINGS)
        or tree.forms[head].removesuffix("s") in _EVENTS
        or tree.child(head, "appos") is not None
    ):
        return
    if tree.deps[head] in ("attr", "appos", "compound", "nmod") or any(
        tree.tags[child] == "JJS" for child in tree.children[head]
    ):
        return
    possessor = tree.kept[owner] & ~sum([1 << child for child in tree.children[owner] if tree.deps[child] == "case"])
    owned = tree.below[head] & between(last(tree.below[owner]) + 1, max(head, last(tree.below[owner])) + 1)
    yield "possessive", tree.tidy(possessor), ("has",), tree.tidy(owned)


def location(tree: Tree, preposition: int) -> Iterator[Fact]:
    """ "the mill in Leeds" gives (the mill, is in, Leeds)."""
    head, place = tree.heads[preposition], tree.child(preposition, "pobj")
    if place is None or head > preposition or tree.tags[head] not in _NOUNS or tree.entities[preposition] == "+":
        return
    thing = noun(tree, head, -(1 << first(tree.below[preposition]))).core
    opening = tree.forms[first(tokens_of(thing))]
    is_particular = opening in ("the", "its", "his", "her", "their") or tree.tags[head].startswith("NNP")
    if is_particular and tree.entity(place) in ("PLACE", "NAME", "ORG") and tree.deps[head] != "attr":
        yield (
            "location",
            thing,
            (supplied_be(tree, head, in_tense=True), 1 << preposition),
            unsplit(tree, place).whole,
        )


def region(tree: Tree, second: int) -> Iterator[Fact]:
    """ "Provo, Utah" gives (Provo, is in, Utah)."""
    town = tree.heads[second]
    is_listed = any(tree.deps[child] in ("conj", "cc") for child in tree.children[second] + tree.children[town])
    if tree.entity(second) == tree.entity(town) == "PLACE" and tree.entity_start(second) == town + 2 and not is_listed:
        yield ("region", between(tree.entity_start(town), town + 1), ("is", "in"), between(town + 2, second + 1))


def examples(tree: Tree, preposition: int, limit: int) -> Iterator[Fact]:
    """ "metals, including tin" and "metals such as tin" give (metals, include, tin)."""
    head, example = tree.heads[preposition], tree.child(preposition, "pobj")
    is_including = tree.forms[preposition] == "including"
    if (
        example is None
        or tree.tags[head] not in _NOUNS
        or head > preposition
        or not (is_including or tree.forms[preposition - 1] == "such")
    ):
        return
    if tree.limiting >> first(tree.below[head]) & 1:
        return
    group = noun(tree, head, -(1 << first(tree.below[preposition]))).core
    for member in readings(tree, example, min(limit, len(conjuncts(tree, example)))):
        yield "example", group, 1 << preposition if is_including else ("include",), member.whole
