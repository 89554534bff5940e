"""Picks among the rules' proposals."""

from ..confidence import Logistic
from ..tokens import count, first
from .proposals import Proposal

# A proposal adds to F1 well below an even chance, since a miss costs as much as a false triple.
_WORTHWHILE = 0.3
_LIKELY = 0.4


def pick(groups: list[list[Proposal]], ranker: Logistic) -> list[Proposal]:
    """Of each group of rivals, those with the greatest expected gain of which no two have the same object."""
    picked = []
    for rivals in groups:
        if len(rivals) > 1:
            picked += _winners(rivals, ranker)
        elif rivals[0].slot.is_required or ranker.chance(rivals[0].features) > _WORTHWHILE:
            picked += rivals
    return picked


def _winners(rivals: list[Proposal], ranker: Logistic) -> list[Proposal]:
    chances = [(proposal, ranker.chance(proposal.features)) for proposal in rivals]
    kept = _best_set(chances)
    kept += [proposal for proposal, chance in chances if chance > _LIKELY and _names_more(proposal, kept)]
    return sorted(kept, key=lambda proposal: first(proposal.claim)) if len(kept) > 1 else kept


def _best_set(chances: list[tuple[Proposal, float]]) -> list[Proposal]:
    """Rival claims nest, so going from the narrowest outwards finds it. A required slot is always filled."""
    gains: dict[Proposal, float] = {}
    for proposal, chance in sorted(chances, key=lambda pair: count(pair[0].claim)):
        overlapped, lost, is_filled = [], 0.0, False
        for other, gain in gains.items():
            if other.claim & proposal.claim:
                overlapped.append(other)
                lost, is_filled = lost + gain, is_filled or other.slot.is_required
        is_required = proposal.slot.is_required
        if chance - _WORTHWHILE > lost if is_required == is_filled else is_required:
            for other in overlapped:
                del gains[other]
            gains[proposal] = chance - _WORTHWHILE
    return list(gains)


def _names_more(proposal: Proposal, kept: list[Proposal]) -> bool:
    """(is, the mayor of Leeds) and (is the mayor of, Leeds) are both whole, and have different things for objects."""
    return proposal.slot.is_required and proposal.head not in [other.head for other in kept]
