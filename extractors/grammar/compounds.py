"""Makes one node of a sum, a name or a hyphenated word, so that no rule can take half of it."""

from collections.abc import Sequence

from ...syntax.sentence import Sentence
from ...syntax.wholes import bound_tokens
from ..lexicon import words
from ..tokens import runs

_PREFIXES = words("re non anti co ex pre post mid mini semi multi sub de un pro inter over under self vice")
_JOINING_WORDS = words("to and v. vs.")
_INSEPARABLE_DEPS = words("compound nummod quantmod nmod")


def joined_parse(sentence: Sentence) -> tuple[Sequence[int], Sequence[str]]:
    """Heads and labels in which "re", "-" are `compound` below "elected", whatever the parser made of them."""
    bound = bound_tokens(sentence)
    if not bound:
        return sentence.heads, sentence.deps
    heads, deps = list(sentence.heads), list(sentence.deps)
    for second, last in runs(bound):
        whole = range(second - 1, last + 1)
        if sum([heads[token] not in whole or deps[token] not in _INSEPARABLE_DEPS for token in whole]) > 1:
            _join(whole, sentence.forms, heads, deps)
    return heads, deps


def _join(whole: range, forms: Sequence[str], heads: list[int], deps: list[str]) -> None:
    # A mark hangs wherever the parser finds room, which says nothing of where the whole belongs.
    _, _, top = min(
        (deps[token] == "punct" or forms[token] in _JOINING_WORDS, len(above), token)
        for token in whole
        if set(above := _ancestors(heads, token)).isdisjoint(whole)
    )
    is_stump = forms[top] in _PREFIXES or not forms[top][0].isalnum()
    main = whole[0 if forms[whole[-1]] == "." else -1] if is_stump else top
    head, dep = main if heads[top] == top else heads[top], deps[top]
    for token, parent in enumerate(heads):
        if token in whole:
            heads[token], deps[token] = main, "compound"
        elif parent in whole:
            heads[token] = main
    heads[main], deps[main] = head, dep


def _ancestors(heads: Sequence[int], token: int) -> list[int]:
    above = []
    while heads[token] != token:
        token = heads[token]
        above.append(token)
    return above
