"""The plain test: whether the shallow extractor explains a sentence whole, so that a parse would add nothing."""

import re

from ..extractors.drafts import Draft
from ..extractors.lexicon import ATTITUDE_VERBS
from ..extractors.tokens import before
from ..syntax.sentence import Sentence

_LONGEST = 10
# No common noun before a name, and no name of three words: either may hold a title, which is a fact of its own.
_NOUN_PHRASE = r"(?:PRP|NNP(?: NNP)?|(?:DT |PRP\$ )?(?:CD |JJ )?(?:NN )?NNS?)"
_VERB = r"(?:VB[DZP](?: VBN)?|MD VB)"
_ONE_CLAUSE = re.compile(rf"{_NOUN_PHRASE} {_VERB}(?: IN)? (?:{_NOUN_PHRASE}|CD) \.")


def looks_plain(sentence: Sentence) -> bool:
    """A few words and a full stop, with no verb that may hide a clause: "said the engine works". It needs no tags."""
    words = sentence.words
    is_short = 3 < len(words) <= _LONGEST and words[-1] == "."
    return is_short and all(map(str.isalnum, words[:-1])) and ATTITUDE_VERBS.keys().isdisjoint(sentence.forms)


def is_one_clause(sentence: Sentence) -> bool:
    """Whether its tags are a subject, a verb, perhaps a preposition, and an object, with no name in doubt."""
    return _ONE_CLAUSE.fullmatch(" ".join(sentence.tags)) is not None and _has_whole_names(sentence)


def _has_whole_names(sentence: Sentence) -> bool:
    """Whether each run of proper nouns is one entity. If not, the tagger has erred on the one or the other."""
    marks = zip(["", *sentence.tags], sentence.tags, sentence.entities)
    return all(mark and (mark == "+") == (earlier == "NNP") for earlier, tag, mark in marks if tag == "NNP")


def explains_whole(sentence: Sentence, drafts: list[Draft]) -> bool:
    """One asserted fact, which has every word."""
    return len(drafts) == 1 and not drafts[0].context and drafts[0].tokens == before(len(sentence.words) - 1)
