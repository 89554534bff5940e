import numpy as np
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.trees import are_trees, mend_tree
from hypothesis import given
from texts import texts


def is_tree(heads):
    def top(token):
        for _ in heads:
            token = heads[token]
        return token

    tops = set(map(top, range(len(heads))))
    return len(tops) == 1 and heads[min(tops)] == min(tops)


def test_random_arcs_are_judged_and_mended():
    rng = np.random.default_rng(0)
    for length in [1, 2, 3, 4, 9, 30] * 40:
        arcs = rng.random((length, length), np.float32)
        greedy = arcs.argmax(1)
        assert are_trees(greedy[None])[0] == is_tree(greedy.tolist())
        assert is_tree(mend_tree(arcs))


def test_a_cycle_breaks_at_its_weakest_arc():
    assert mend_tree(np.array([[1, 0, 0], [0.4, 0, 0.6], [0.1, 0.9, 0]], np.float32)) == [0, 0, 1]


@given(texts)
def test_the_parser_always_gives_a_tree(text):
    sentence = shipped_models().tokenize(text.encode(errors="replace").decode())
    shipped_models().parse([sentence])
    assert not sentence.words or (is_tree(sentence.heads) and sentence.deps.count("ROOT") == 1)
