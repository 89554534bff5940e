"""What a request's `properties` ask for."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from ...discourse.items import Item
from ...discourse.sections import SECTION_CHARACTERS, SECTION_SENTENCES, split
from ...syntax.encoding import encodable
from ..problems import Problem
from ..threads import Checkpoint

_ANNOTATORS = ("tokenize", "ssplit", "pos", "openie")
# CoreNLP's `openie` needs these, so programs list them with it. They add nothing to the reply.
_PREREQUISITES = ("lemma", "ner", "parse", "depparse", "natlog", "mention", "coref.mention", "coref", "dcoref")
_CHOICES = {
    "outputFormat": ("json",),
    "inputFormat": ("text",),
    "pipelineLanguage": ("english", "en"),
    "tokenize.language": ("english", "en", "whitespace"),
}
_LONGEST = 10_000
_LINE, _WHOLE = re.compile(r"\S(?:[^\r\n]*\S)?"), re.compile(r"\S(?:.*\S)?", re.DOTALL)


@dataclass(frozen=True)
class Properties:
    resolves: bool
    is_tokenized: bool
    sentence: re.Pattern[str] | None
    """Matches each sentence, if the caller has set them apart."""

    @classmethod
    def of(cls, query: Mapping[str, str]) -> Self:
        """As in CoreNLP, a property may also stand in the query by itself, and one that is not known is ignored."""
        given = {
            name: str(value).lower() for name, value in {**query, **_parsed(query.get("properties", "{}"))}.items()
        }
        _check_choices(given)
        _check_annotators(re.findall(r"[\w.]+", given.get("annotators", "openie")))
        chosen = {name for name, value in given.items() if value == "true"}
        return cls(
            "openie.resolve_coref" in chosen,
            "tokenize.whitespace" in chosen or given.get("tokenize.language") == "whitespace",
            _WHOLE if "ssplit.isOneSentence" in chosen else _LINE if "ssplit.eolonly" in chosen else None,
        )

    def items(self, text: str, checkpoint: Checkpoint) -> Iterator[Item]:
        return _given_sentences(self.sentence, text) if self.sentence else split(text, checkpoint=checkpoint)


def _parsed(properties: str) -> dict[Any, Any]:
    """Python's clients send a literal, and others JSON."""
    if len(properties) > _LONGEST:
        raise Problem(413, f"properties may have at most {_LONGEST:,} characters")
    for parse in (json.loads, ast.literal_eval):
        # Python's parser warns of a bad escape by quoting it, which would put it in the log.
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if isinstance(found := parse(properties), dict):
                return found
    raise Problem(400, 'properties must be an object, such as {"annotators": "openie", "outputFormat": "json"}')


def _check_choices(given: dict[str, str]) -> None:
    for name, choices in _CHOICES.items():
        if given.get(name, choices[0]) not in choices:
            raise Problem(422, f"{name}: this service lacks {_shown(given[name])}; ask for {' or '.join(choices)}")


def _check_annotators(names: list[str]) -> None:
    known = _ANNOTATORS + _PREREQUISITES if "openie" in names else _ANNOTATORS
    if lacking := [name for name in names if name not in known]:
        raise Problem(
            422,
            f"annotators: this service lacks {_shown(', '.join(lacking))}; it has {', '.join(_ANNOTATORS)}. "
            f"Beside openie it takes these, and gives no output for them: {', '.join(_PREREQUISITES)}",
        )


def _shown(value: str) -> str:
    return encodable(value[:80])


def _given_sentences(sentence: re.Pattern[str], text: str) -> Iterator[Item]:
    previous_section, previous_end = None, 0
    for number, found in enumerate(sentence.finditer(text)):
        start = found.start()
        section = number // SECTION_SENTENCES, start // SECTION_CHARACTERS
        yield Item(found[0], start, follows=section == previous_section, gap=text[previous_end:start])
        previous_section, previous_end = section, found.end()
