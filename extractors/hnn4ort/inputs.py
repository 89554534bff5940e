"""What the network sees: a word, a part of speech and a place in the argument pair for each token."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...syntax.features import TAGS

ROLES = 11
"""Before, between or after the arguments; or B, I, E or S within the subject or the object."""
OUTSIDE_ROLES = 3

_TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}


def word_ids(forms: Sequence[str], vocabulary: Mapping[str, int]) -> list[int]:
    return [vocabulary.get(form, 0) for form in forms]


def tag_ids(tags: Sequence[str]) -> list[int]:
    return [_TAG_IDS.get(tag, _TAG_IDS["XX"]) for tag in tags]


def role_ids(pairs: NDArray[np.int64], length: int) -> NDArray[np.int64]:
    """`[token, pair]`, from `pairs[pair, bound]`."""
    places = np.arange(length)[:, None]
    roles = (places >= pairs[:, 0]).astype(np.int64) + (places >= pairs[:, 2])
    for base, start, end in [(OUTSIDE_ROLES, pairs[:, 0], pairs[:, 1]), (OUTSIDE_ROLES + 4, pairs[:, 2], pairs[:, 3])]:
        roles = np.where((places >= start) & (places < end), base + (places == start) + 2 * (places == end - 1), roles)
    return roles
