"""Which referents of different documents are one node. Equal ones are; this finds the rest."""

from collections import defaultdict
from collections.abc import Iterable

from .referents import KIND, NAME, NAME_OR_KIND, PART, SHARED, Referent

_THINGS = ("ORG", "WORK", "EVENT", "PRODUCT")


def joined(referents: Iterable[Referent], claims: Iterable[tuple[Referent, str]]) -> dict[Referent, Referent]:
    """The node of each referent that is not its own. `claims` has each alias that a text gives, after its owner.

    A referent may be left out if it has no claim, and no other referent or claim has its form.
    """
    by_form: defaultdict[str, set[Referent]] = defaultdict(set)
    for referent in referents:
        by_form[referent.form].add(referent)
    parents: dict[Referent, Referent] = {}
    for form, namesakes in by_form.items():
        namesakes.discard(part := Referent(form, PART, SHARED))
        parents |= _by_name(namesakes) | _whole(part, namesakes)
    owners: defaultdict[str, set[Referent]] = defaultdict(set)
    for owner, form in claims:
        if owner.scope == SHARED and owner.form != form:
            owners[form].add(parents.get(owner, owner))
    for form, (owner, *rivals) in owners.items():
        if not rivals:
            parents |= {named: owner for named in by_form[form] if named not in parents and _may_be(named, owner)}
    return {referent: root for referent in parents if (root := _root(referent, parents)) != referent}


def _by_name(namesakes: set[Referent]) -> dict[Referent, Referent]:
    """What lacks a type takes the only one that its name has."""
    shared = {referent.sort: referent for referent in namesakes if referent.scope == SHARED}
    kind, untyped, unsure = (shared.pop(sort, None) for sort in (KIND, NAME, NAME_OR_KIND))
    name = next(iter(shared.values())) if len(shared) == 1 else untyped
    parents = {untyped: name} if untyped and name and name != untyped else {}
    if unsure and (meant := _meant(unsure, kind, name, has_names=bool(shared or untyped))):
        parents[unsure] = meant
    if person := shared.get("PERSON"):  # a title has shown that this word is a whole name
        parents |= {other: person for other in namesakes if other.sort == "PERSON" and other != person}
    return parents


def _whole(part: Referent, namesakes: set[Referent]) -> dict[Referent, Referent]:
    found = [named for named in namesakes if named.scope == SHARED and named.sort in ("PLACE", "PERSON")]
    return {part: found[0]} if len(found) == 1 else {}


def _meant(unsure: Referent, kind: Referent | None, name: Referent | None, has_names: bool) -> Referent | None:
    """ "Beavers" beside both a kind and a team is the kind; "Apple" beside both a fruit and a firm may be either."""
    if kind:
        return kind if not has_names or unsure.form.endswith("s") else None
    return name


def _may_be(named: Referent, owner: Referent) -> bool:
    """A title with brackets is never taken for another, nor a person or a place for something of unknown type."""
    is_alike = named.sort in (owner.sort, NAME, NAME_OR_KIND) or (owner.sort == NAME and named.sort in _THINGS)
    return is_alike and not named.form.endswith(")")


def _root(referent: Referent, parents: dict[Referent, Referent]) -> Referent:
    """Of names that are each other's aliases, the longest."""
    path: dict[Referent, int] = {}
    while referent in parents and referent not in path:
        path[referent] = len(path)
        referent = parents[referent]
    circle = list(path)[path[referent] :] if referent in path else [referent]
    return max(circle, key=lambda member: (len(member.form), member))
