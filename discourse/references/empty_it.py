"""The "it" that stands for nothing, or for a clause that is still to come."""

import re

from ...extractors.lexicon import words
from .entities import Line, NounPhrase

_CLAUSE_OPENERS = words("that whether if how why what")
_OPENINGS = re.compile(
    r"""(?:\w+ly[ ])?(?:
    (?:seem(?:s|ed)|appear(?:s|ed)|happen(?:s|ed)|follows|turn(?:s|ed)[ ]out)[ ](?:that|as|like)
    | (?:comes|came)[ ]to | (?:takes|took)(?![ ](?:place|over|part|on|off|its)\b) | (?:rain|snow)(?:s|ed)
    )\b""",
    re.VERBOSE,
)
_JUDGED = re.compile(r"R?V+R*G?R*(?:(?P<adjective>J)|G|I[DJ]*[TCNMm]+)(?=[IW])")
# "It is able to fly" is about something; "it is hard to fly" need not be.
_OF_A_THING = re.compile(r"\b(?:(?:un)?able|(?:un)?likely|due|ready|willing|eligible|free) to\b")
_INFINITIVE = re.compile(r"(?:I[DJ$NSPMm]{1,4})?IV")


def is_empty(pronoun: NounPhrase, line: Line) -> bool:
    """ "It seems that", "It is hard to say", "It is said that", "It was in 1891 that"."""
    forms, after = line.sentence.forms, pronoun.head + 1
    if forms[pronoun.head] != "it":
        return False
    ahead, judged = " ".join(forms[after : after + 8]), _JUDGED.match(line.codes, after)
    if not judged:
        return bool(_OPENINGS.match(ahead))
    is_infinitive = (
        judged["adjective"] and _INFINITIVE.match(line.codes, judged.end()) and not _OF_A_THING.search(ahead)
    )
    return bool(is_infinitive or _OPENINGS.match(ahead) or forms[judged.end()] in _CLAUSE_OPENERS)
