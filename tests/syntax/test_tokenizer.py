from itertools import product

from hybrid_openie.syntax import tokenizer, word_codes
from hybrid_openie.syntax.networks import shipped_models
from hypothesis import given
from hypothesis import strategies as st
from processes import SENTENCES
from spacy.lang.en import English

SPACY = English().tokenizer
STEMS = st.sampled_from(["etc", "Mr", "don't", "U.S", "e", "No", "10", "3.5", "co-op", "cannot", "Zyx", "a", "NATO"])


def words(text):
    return list(shipped_models().tokenize(text).words)


def test_tokens_equal_spacys_on_sentences():
    assert [words(text) for text in SENTENCES] == [[token.text for token in SPACY(text)] for text in SENTENCES]


@given(
    st.sampled_from(["", "(", '"', "$"]),
    STEMS | st.text("abXY01", min_size=1, max_size=5),
    st.text(",.):;?\"'s%", max_size=2),
)
def test_tokens_equal_spacys_on_pieces(prefix, stem, suffix):
    piece = prefix + stem + suffix
    assert words(piece) == [token.text for token in SPACY(piece)]


def test_contractions_in_capitals_are_split():
    assert words("DON'T") == ["DO", "N'T"]


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(tokenizer, "_CACHE_SIZE", 50)
    table = tokenizer.Tokenizer({}, [["kept"]])
    table.tokenize(" ".join(f"w{number}-x" for number in range(300)))
    assert "kept" in table
    assert len(table) <= 52


def test_a_run_of_combining_marks_is_not_sorted():
    word = "a" + "\u0301\u0316" * 20_000
    assert shipped_models().tokenize(word).forms == (word,)
    assert shipped_models().tokenize("Cafe\u0301").forms == ("café",)


def test_the_shortcut_for_simple_pieces_equals_spacy():
    table, stems = tokenizer.Tokenizer({}, []), ["ab", "AB", "8", "£1.5", "5%", "AB12", "x-y", "Jo's", "etc"]
    stems += ["H1N1", "IL-6", "a_b", "20-fold", "ab—cd", "ab--cd", "8--ab", "km/h", "owners’", "we'd", "w/o"]
    for parts in product(["", "(", "[", "“"], stems, ["", ")", "]", '"'], ["", ",", "."], ["", ")", "”"]):
        piece = "".join(parts)
        assert table.tokenize(piece)[:: tokenizer.TOKEN_FIELDS] == [token.text for token in SPACY(piece)]


def test_the_shortcut_for_plain_words_equals_the_patterns():
    for word in {word for piece in tokenizer.common_pieces() for word in piece}:
        match = word_codes._CODE.fullmatch(word)
        assert word_codes.word_code(word) == (list(word_codes._CODES)[match.lastindex - 1] if match else "x"), word
