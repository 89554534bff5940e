"""A parsed sentence, indexed for the rules."""

from ...syntax.sentence import Sentence
from ..lexicon import ATTITUDE_VERBS, CONDITIONS, LIMITING_WORDS, words
from ..negation import negations
from ..tokens import Tokens, between, first, where
from .compounds import joined_parse

_PAUSE_TAGS = words(", . : NFP")
_MARK_TAGS = _PAUSE_TAGS | words("`` '' -LRB- -RRB-")
_ASIDE_DEPS = words("appos relcl acl prep amod advcl advmod npadvmod dep parataxis")
NOUN_TAGS = words("NN NNS NNP NNPS PRP CD DT $")


class Tree:
    """`below[token]` is its whole subtree. `kept[token]` lacks the asides that commas and brackets set off."""

    def __init__(self, sentence: Sentence) -> None:
        self.words, self.forms, self.entities = sentence.words, sentence.forms, sentence.entities
        self.certainty = sentence.certainty
        self.tags = tags = sentence.tags
        self.heads, self.deps = heads, deps = joined_parse(sentence)
        self.negative = negations(sentence)
        self.limiting = 0 if LIMITING_WORDS.isdisjoint(self.forms) else where(self.forms, LIMITING_WORDS)
        self._find_marks(sentence)

        children: list[list[int]] = [[] for _ in heads]
        order = []
        for token, head in enumerate(heads):
            (order if head == token else children[head]).append(token)
        for token in order:
            order += children[token]
        self.children, self.order = children, order
        """`order` has every token, each after its head."""

        self.below = below = [1 << token for token in range(len(heads))]
        self.kept = kept = below[:]
        after_pause = self.pauses | self.pauses << 1
        while more := (after_pause & self.quotes) << 1 & ~after_pause:
            after_pause |= more
        for token in order[:0:-1]:
            head, subtree = heads[token], below[token]
            below[head] |= subtree
            if not (
                token > head
                and deps[token] in _ASIDE_DEPS
                and subtree & -subtree & after_pause
                and tags[head] in NOUN_TAGS
                and not self.continues_name(token)
            ):
                kept[head] |= kept[token]
        if "advcl" in deps or "ccomp" in deps:
            self.deps = [
                self._relabelled(token) if dep in ("advcl", "ccomp") else dep for token, dep in enumerate(deps)
            ]

    def _relabelled(self, verb: int) -> str:
        """The parser mixes up these two labels, and what is asserted hangs on them."""
        head, start = self.heads[verb], first(self.below[verb] & ~self.quotes or 1 << verb)
        opening = self.forms[start]
        if self.forms[head] not in ATTITUDE_VERBS:
            is_condition = opening in CONDITIONS or opening in ("had", "should", "were")
            return "advcl" if is_condition and verb < head else self.deps[verb]
        has_subject = self.tags[start] not in ("IN", "WRB") and self.child(verb, "nsubj") is not None
        return "ccomp" if start == head + 1 and (opening == "that" or has_subject) else self.deps[verb]

    def _find_marks(self, sentence: Sentence) -> None:
        pauses = quotes = bracketed = 0
        opened = []
        for token in [token for token, tag in enumerate(self.tags) if tag in _MARK_TAGS]:
            tag = self.tags[token]
            if self.deps[token] == "compound" or self.forms[token].isalnum():
                continue
            if tag in ("``", "''"):
                quotes |= 1 << token
                continue
            if tag == "-LRB-":
                opened.append(token)
            elif tag == "-RRB-" and opened:
                start = opened.pop()
                # Brackets within a word, as in "poly(A)", hold no aside.
                if start and not sentence.text[sentence.starts[start] - 1].isspace():
                    pauses &= ~(1 << start)
                    continue
                bracketed |= between(start, token + 1)
            pauses |= 1 << token
        self.pauses, self.quotes, self.bracketed = pauses, quotes, bracketed
        self.loose = pauses | (where(self.tags, ("HYPH",)) if "HYPH" in self.tags else 0)

    def tidy(self, tokens: Tokens) -> Tokens:
        """Without quotation marks, bracketed asides, or the commas that cutting a phrase left hanging."""
        if tokens & self.bracketed:
            tokens = tokens & ~self.bracketed or tokens
        while hanging := tokens & self.loose & ~(tokens << 1 & tokens >> 1):
            tokens ^= hanging
        if tokens & self.quotes:
            return self.tidy(tokens & ~self.quotes)
        return tokens

    def child(self, token: int, dep: str) -> int | None:
        for child in self.children[token]:
            if self.deps[child] == dep:
                return child
        return None

    def entity_start(self, token: int) -> int:
        while token and self.entities[token] == "+":
            token -= 1
        return token

    def entity(self, token: int) -> str:
        """The kind of entity that a token is part of, or ""."""
        return self.entities[self.entity_start(token)]

    def continues_name(self, token: int) -> bool:
        """Whether what follows a comma is still the name: "Provo, Utah", "May 4, 1998", "Acme, Inc." """
        head = self.heads[token]
        if self.deps[token] not in ("appos", "npadvmod") or self.bracketed >> token & 1:
            return False
        kind = self.entity(token)
        if kind == "PLACE" and self.tags[head].startswith("NNP") and self.tags[first(self.below[token])] != "DT":
            return self.entity(head) != "PERSON"
        return (kind == "TIME" and self.entity(head) == kind) or (kind != "" and self.entity_start(token) <= head)

    def is_set_off(self, token: int) -> bool:
        """Whether a modifier of a noun is an aside, which does not narrow what the noun means."""
        return not self.kept[self.heads[token]] >> token & 1 or bool(self.bracketed >> token & 1)
