"""What a noun-phrase chunk is, defined on a dependency tree. The chunker learns to do without the tree."""

from collections.abc import Sequence

NOUN_TAGS = frozenset("NN NNS NNP NNPS PRP CD EX WP WDT".split())
_ARGUMENT_DEPS = frozenset("nsubj nsubjpass dobj pobj attr appos".split())
_PREMODIFIER_DEPS = frozenset("det predet amod compound nummod nmod poss quantmod".split())


def chunks_from_tree(tags: Sequence[str], heads: Sequence[int], deps: Sequence[str]) -> list[str]:
    """B, I or O for each token. A chunk is a noun with all that modifies it from the left."""
    length = len(tags)
    subtree_start, chunk_start = list(range(length)), list(range(length))
    for token, head in enumerate(heads):
        if head > token:
            subtree_start[head] = min(subtree_start[head], subtree_start[token])
            if deps[token] in _PREMODIFIER_DEPS:
                chunk_start[head] = min(chunk_start[head], subtree_start[token])
    chunks = ["O"] * length
    for token, (tag, head, dep) in enumerate(zip(tags, heads, deps)):
        if dep == "nummod" and head == token - 1:  # "May 17", "section 1"
            chunks[token] = "I" if chunks[head] != "O" else "B"
        elif tag in NOUN_TAGS or (dep in _ARGUMENT_DEPS and not tag.startswith("VB")):
            start = chunk_start[token]
            chunks[start : token + 1] = ["B"] + ["I"] * (token - start)
    return chunks
