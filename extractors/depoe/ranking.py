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
    return sorted(kept, key=lambda proposal: first(proposal.claim))


def _best_set(chances: list[tuple[Proposal, float]]) -> list[Proposal]:
    """Rival claims nest, so going from the narrowest outwards finds it. A required slot is always filled."""
    kept: list[tuple[Proposal, float]] = []
    for proposal, chance in sorted(chances, key=lambda pair: count(pair[0].claim)):
        overlapped = [pair for pair in kept if pair[0].claim & proposal.claim]
        is_filled = any(other.slot.is_required for other, _ in overlapped)
        is_better = chance - _WORTHWHILE > sum([gain for _, gain in overlapped])
        if is_better if proposal.slot.is_required == is_filled else proposal.slot.is_required:
            kept = [pair for pair in kept if not pair[0].claim & proposal.claim]
            kept.append((proposal, chance - _WORTHWHILE))
    return [proposal for proposal, _ in kept]


def _names_more(proposal: Proposal, kept: list[Proposal]) -> bool:
    """(is, the mayor of Leeds) and (is the mayor of, Leeds) are both whole, and have different things for objects."""
    return proposal.slot.is_required and all(other.head is not proposal.head for other in kept)
