"""What the tagger and the parser see of a word, and what they can say about it."""

import re
import unicodedata
from collections.abc import Mapping
from sys import intern

_TAGS = (
    "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP "
    "PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``"
)
_DEPS = (
    "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj "
    "csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd "
    "parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"
)
# Interned, so that the rules find one without comparing its letters.
TAGS, DEPS = list(map(intern, _TAGS.split())), list(map(intern, _DEPS.split()))
CHUNKS = ["O", "B", "I"]

# The rules need only these kinds of spaCy's entity types.
ENTITY_KINDS = {
    "PERSON": "PERSON",
    "ORG": "ORG",
    "NORP": "PEOPLE",
    **dict.fromkeys(["GPE", "LOC"], "PLACE"),
    **dict.fromkeys(["DATE", "TIME"], "TIME"),
    **dict.fromkeys(["MONEY", "PERCENT", "QUANTITY"], "AMOUNT"),
    **dict.fromkeys(["EVENT", "FAC", "LAW", "PRODUCT", "WORK_OF_ART"], "NAME"),
}
# A kind marks an entity's first token, and "+" the tokens that continue it.
ENTITIES = ["", "+", *dict.fromkeys(ENTITY_KINDS.values())]

# Each feature's key starts with the letter of its kind; the letter alone stands for any unknown value.
FEATURE_KINDS = "wpabcs"

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "`", "“": "``", "”": "''", "—": "--", "…": "..."})
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_LONGEST_WORD = 200
ZEROS = str.maketrans("123456789", "0" * 9)
_LONG_RUN = re.compile(r"(.)(?=\1\1)")


def without_controls(text: str) -> str:
    """Control characters, terminal colours and invisible spaces as plain spaces, so that offsets hold."""
    return text if text.isprintable() else _CONTROLS.sub(lambda control: " " * len(control[0]), text)


def normalize(word: str) -> str:
    """The spelling that word lists use: lower case, with plain quotes and dashes."""
    return word.lower() if word.isascii() else _composed(word).lower().translate(_PLAIN_MARKS)


def _composed(word: str) -> str:
    """Composing sorts each run of combining marks, in quadratic time. No real word is this long."""
    return unicodedata.normalize("NFC", word) if len(word) <= _LONGEST_WORD else word


def _class_of(character: str) -> str:
    return "X" if character.isupper() else "x" if character.isalpha() else "d" if character.isdigit() else character


_ASCII_CLASSES = "".join([_class_of(chr(point)) for point in range(128)])


def shape(word: str) -> str:
    """Letters as x or X and digits as d, with runs cut to two: "McCoy-1999" gives "XxXxx-dd"."""
    word = word if word.isascii() else _composed(word)
    if len(word) > 2 and word.isalpha() and word[1:].islower():
        return "Xxx" if word[0].isupper() else "xx"
    classes = word[:24].translate(_ASCII_CLASSES) if word.isascii() else "".join(map(_class_of, word[:24]))
    return _LONG_RUN.sub("", classes)


def feature_keys(word: str) -> tuple[str, ...]:
    """The word, its first three letters, its last two, three and four, and its shape."""
    form = normalize(word)
    if not form.isalpha():
        form = form.translate(ZEROS)
    return "w" + form, "p" + form[:3], "a" + form[-2:], "b" + form[-3:], "c" + form[-4:], "s" + shape(word)


def feature_ids(word: str, vocabulary: Mapping[str, int]) -> list[int]:
    """Rows of the embedding table. The vocabulary opens with the unknown value of each kind."""
    return list(map(vocabulary.get, feature_keys(word), range(len(FEATURE_KINDS))))


def entity_marks(length: int, entities: list[tuple[int, int, str]]) -> list[str]:
    """One of `ENTITIES` for each token, from spaCy's (first token, last token + 1, type) entities."""
    marks = [""] * length
    for start, end, label in entities:
        if label in ENTITY_KINDS:
            marks[start:end] = [ENTITY_KINDS[label]] + ["+"] * (end - start - 1)
    return marks
