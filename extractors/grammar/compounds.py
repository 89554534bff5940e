"""Makes one node of a word that the tokenizer cut up, so that no rule can take half of it."""

from collections.abc import Iterator, Sequence

from ...syntax.sentence import Sentence
from ..lexicon import words

_PREFIXES = words("re non anti co ex pre post mid mini semi multi sub de un pro inter over under self vice")


def joined_parse(sentence: Sentence) -> tuple[Sequence[int], Sequence[str]]:
    """Heads and labels in which "re", "-" are `compound` below "elected", whatever the parser made of them."""
    heads, deps = sentence.heads, sentence.deps
    for word in _cut_words(sentence):
        if heads is sentence.heads:
            heads, deps = list(heads), list(deps)
        assert isinstance(heads, list) and isinstance(deps, list)
        # A mark hangs wherever the parser finds room, which says nothing of where the word belongs.
        top = min(word, key=lambda token: (deps[token] == "punct" and token not in heads, _depth(heads, token)))
        is_stump = sentence.forms[top] in _PREFIXES or not sentence.forms[top][0].isalnum()
        main = (word[-1] if sentence.forms[word[-1]] != "." else word[0]) if is_stump else top
        head, dep = main if heads[top] == top else heads[top], deps[top]
        for token, above in enumerate(heads):
            if token in word:
                heads[token], deps[token] = main, "compound"
            elif above in word:
                heads[token] = main
        heads[main], deps[main] = head, dep
    return heads, deps


def _cut_words(sentence: Sentence) -> Iterator[range]:
    """Tokens that hyphens join without a space, and an abbreviation with its full stop."""
    forms, starts, count = sentence.forms, sentence.starts, len(sentence.forms)
    if "-" not in forms and "." not in forms[:-2]:
        return
    passed = 0
    for token in [place for place, form in enumerate(forms[1:-1]) if form == "-" or form == "."]:
        if token < passed:
            continue
        end = token
        while (
            end < count - 2 and forms[end + 1] == "-" and starts[end + 2] == starts[end] + len(sentence.words[end]) + 1
        ):
            end += 2
        if end == token and _is_abbreviation(sentence, token):
            end += 1
        if end > token:
            yield range(token, end + 1)
        passed = end + 1


def _is_abbreviation(sentence: Sentence, token: int) -> bool:
    words = sentence.words
    return words[token + 1] == "." and words[token].istitle() and words[token + 2].islower()


def _depth(heads: Sequence[int], token: int) -> int:
    depth = 0
    while heads[token] != token:
        token, depth = heads[token], depth + 1
    return depth
