"""Turns each token's likeliest head into a tree."""

import numpy as np
from numpy.typing import NDArray


def are_trees(heads: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each row of heads, whether every token leads to one and the same root."""
    count, length = heads.shape
    ancestors = (heads + np.arange(0, count * length, length)[:, None]).ravel()
    for _ in range((length - 1).bit_length()):
        ancestors = ancestors.take(ancestors)
    ends = ancestors.reshape(count, length)
    return (ends == ends[:, :1]).all(1)  # the tokens of a cycle never meet


def mend_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Heads that form a tree, given the probability `arcs[token, head]`.

    The likeliest root stays. Each cycle or further root then joins the tree where that loses least.
    """
    heads: list[int] = arcs.argmax(1).tolist()
    kept = arcs / arcs.max(1, keepdims=True)
    root = int(arcs.diagonal().argmax())
    children: list[list[int]] = [[] for _ in heads]
    for token, head in enumerate(heads):
        children[head].append(token)
    loose = np.ones(len(heads), bool)
    best = np.zeros(len(heads), np.float32)
    joining, head, left = root, root, len(heads)
    while True:
        children[heads[joining]].remove(joining)
        heads[joining], subtree = head, [joining]
        for token in subtree:
            subtree += children[token]
        if not (left := left - len(subtree)):
            return heads
        joined = np.array(subtree)
        loose[joined] = False
        best = np.maximum(best, kept.take(joined, 1).max(1))
        joining = int(np.where(loose, best, -1).argmax())
        head = int(np.where(loose, -1, kept[joining]).argmax())
