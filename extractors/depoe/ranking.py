"""Picks among the rules' proposals."""

from ..confidence import Logistic
from ..tokens import count, first
from .proposals import Proposal

# A proposal adds to F1 well below an even chance, since a miss costs as much as a false triple.
_WORTHWHILE = 0.2


def pick(rivals: list[Proposal], ranker: Logistic) -> list[Proposal]:
    """The proposals with the greatest expected gain of which no two say the same thing.

    Rival claims nest, so going from the narrowest outwards finds the best set. A required slot is always filled.
    """
    if len(rivals) == 1:
        return rivals if rivals[0].slot.is_required or ranker.chance(rivals[0].features) > _WORTHWHILE else []
    kept: list[tuple[Proposal, float]] = []
    for proposal in sorted(rivals, key=lambda rival: count(rival.claim)):
        gain = ranker.chance(proposal.features) - _WORTHWHILE
        overlapped = [pair for pair in kept if pair[0].claim & proposal.claim]
        is_filled = any(other.slot.is_required for other, _ in overlapped)
        is_better = gain > sum([other_gain for _, other_gain in overlapped])
        if is_better if proposal.slot.is_required == is_filled else proposal.slot.is_required:
            kept = [pair for pair in kept if not pair[0].claim & proposal.claim]
            kept.append((proposal, gain))
    return sorted([proposal for proposal, _ in kept], key=lambda proposal: first(proposal.claim))
