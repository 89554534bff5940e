"""Strategies for text that is odd in every way."""

from hypothesis import strategies as st
from processes import SENTENCES

_WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})
_MARKS = [
    *'if not or and nor , ( ) " - . ? ; said whose respectively 😀 \0 \ud800 é'.split(" "),
    "\n",
    "\n\n",
    "\t",
    "\xa0",
]

texts = st.one_of(
    st.text(st.characters(), max_size=40),
    st.lists(st.sampled_from(_WORDS) | st.sampled_from(_MARKS), max_size=25).map(" ".join),
    st.builds(
        lambda sentence, space: sentence.replace(" ", space),
        st.sampled_from(SENTENCES),
        st.sampled_from([" ", "  ", "\n"]),
    ),
)
