"""Turns each token's likeliest head into a tree."""

import numpy as np
from numpy.typing import NDArray


def are_trees(heads: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each row of heads, whether every token leads to one and the same root."""
    count, length = heads.shape
    ancestors = (heads + np.arange(0, count * length, length)[:, None]).ravel()
    for _ in range(length.bit_length()):
        ancestors = ancestors[ancestors]
    ends = ancestors.reshape(count, length)
    return (ends == ends[:, :1]).all(1) & ((heads == np.arange(length)).sum(1) == 1)


def mend_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Heads that form a tree, given the probability `arcs[token, head]`.

    The likeliest root stays. Each cycle or further root then joins the tree where that loses least.
    """
    heads: list[int] = arcs.argmax(1).tolist()
    kept = arcs / arcs.max(1, keepdims=True)
    root = int(arcs.diagonal().argmax())
    heads[root] = root
    children: list[list[int]] = [[] for _ in heads]
    for token, head in enumerate(heads):
        children[head].append(token)
    loose = np.ones(len(heads), bool)
    best = np.zeros(len(heads), np.float32)
    joining = root
    while True:
        joined = [joining]
        loose[joining] = False
        for token in joined:
            joined += [child for child in children[token] if loose[child] and child != token]
        loose[joined] = False
        if not loose.any():
            return heads
        best = np.maximum(best, kept[:, joined].max(1))
        joining = int(np.where(loose, best, -1).argmax())
        heads[joining] = int(np.where(loose, -1, kept[joining]).argmax())
