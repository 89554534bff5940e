"""Picks among the rules' proposals."""

from ..confidence import Logistic
from ..tokens import count, first
from .proposals import Proposal

# A proposal adds to F1 well below an even chance, since a miss costs as much as a false triple.
_WORTHWHILE = 0.2
_REQUIRED_BONUS = 10.0


def pick(rivals: list[Proposal], ranker: Logistic) -> list[Proposal]:
    """The proposals with the greatest expected gain of which no two say the same thing.

    Rival claims nest, so going from the narrowest outwards finds the best set.
    """
    if len(rivals) == 1:
        return rivals if rivals[0].slot.is_required or ranker.chance(rivals[0].features) > _WORTHWHILE else []
    kept: list[tuple[Proposal, float]] = []
    for proposal in sorted(rivals, key=lambda rival: count(rival.claim)):
        gain = ranker.chance(proposal.features) - _WORTHWHILE + (_REQUIRED_BONUS if proposal.slot.is_required else 0)
        if gain > sum([other_gain for other, other_gain in kept if other.claim & proposal.claim]):
            kept = [pair for pair in kept if not pair[0].claim & proposal.claim]
            kept.append((proposal, gain))
    return sorted([proposal for proposal, _ in kept], key=lambda proposal: first(proposal.claim))
