"""What a relation takes from the words around it: a conjunct's auxiliaries, and a hedge that opens the sentence."""

from ..lexicon import HEDGES
from ..tokens import NOTHING, Tokens, before, end, first, has, where
from .chunked import Chunked

_AUXILIARIES = ("be", "been", "have")
_NEGATING = ("not", "n't", "never")


def shared_lead(chunked: Chunked, verb: int, start: int, earlier: Tokens) -> Tokens:
    """In "has not seen Jo or written to her", "written to" takes "has not" from the earlier relation."""
    codes = chunked.codes
    code = "b" if chunked.tags[verb] == "VBP" and chunked.tags[first(earlier)] == "MD" else codes[verb]
    if code == "v":
        return NOTHING
    partner = codes.rfind(code, 0, start)
    if partner < 0 or not has(earlier, partner) or "v" in codes[end(earlier) : start]:
        return NOTHING
    while partner and codes[partner - 1] == code and chunked.forms[partner - 1] not in _AUXILIARIES:
        partner -= 1
    lead = earlier & before(partner)
    return lead & ~where(chunked.forms, _NEGATING) if chunked.forms[start - 1] == "but" else lead


def opening_hedge(chunked: Chunked) -> Tokens:
    """ "In most cases, the drug works" does not claim that it always does."""
    length = len(chunked.codes) - len(chunked.codes.lstrip("r"))
    return before(length) if " ".join(chunked.forms[:length]) in HEDGES else NOTHING
