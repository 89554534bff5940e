"""Words each entity, and writes each sentence's mentions and replacements."""

import re
from collections import Counter
from collections.abc import Sequence

from ...extractors.extraction import Span
from ...extractors.lexicon import words
from ..mentions import Mention, Replacement
from .entities import Entity, Line, NounPhrase
from .lexicon import PRONOUNS
from .rewriting import replaced, spelled

_ARTICLE = re.compile(r"(?:an?|another|the|this|that|these|those)\s", re.IGNORECASE)
_OF_PHRASE = re.compile(r"I(?:D?[JCTNSnMmHG]*[NSnMmT])")
_PLAIN_RUN = re.compile(r"[^,.()P$]*")
_NAMING_WORDS = words("named called renamed nicknamed titled name surname nickname dubbed term")
_WE = words("we us our ours ourselves")
_VERSUS = words("v v.")
_LONGEST_LABEL, _MOST_TOKENS = 120, 12


class Labels:
    """Takes a section's sentences in order, once every name is known."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._labels: dict[Entity, tuple[str, str]] = {}
        """As `resolved` words each, and as `entity` does, which may add a number."""
        self._used: Counter[str] = Counter()
        self._first: dict[Entity, Span] = {}

    def write(self, line: Line) -> None:
        mentions, replacements = line.analysis.mentions, line.analysis.replacements
        for phrase in line.phrases:
            entity = phrase.entity
            if not entity or not (phrase.is_sure if phrase.form == "pronoun" else entity.name or entity.is_referred_to):
                continue
            wording, label = self._labels.get(entity) or self._label(entity)
            start, end = span = self.span(phrase)
            if (text := _replacement(phrase, entity, wording, line)) is not None:
                is_doubled = text.startswith("The ") and phrase.first and line.sentence.forms[phrase.first - 1] == "the"
                replacements.append(Replacement(start, end, text[4:] if is_doubled else text))
            if start >= line.analysis.item.start:
                mentions.append(Mention(start, end, label, entity.type, self._refers_to(phrase, entity, span)))
        if len(line.phrases) > len(line.names):
            mentions.sort(key=_outermost_first)
            replacements.sort(key=_outermost_first)

    def _refers_to(self, phrase: NounPhrase, entity: Entity, span: Span) -> Span | None:
        if phrase.form == "pronoun":
            earlier = phrase.antecedent
            return (
                self.span(earlier) if earlier and self._lines[earlier.line].is_own(earlier) else self._first.get(entity)
            )
        first = self._first.setdefault(entity, span)
        return None if first is span else first

    def span(self, phrase: NounPhrase) -> Span:
        """A first description takes in the words after it that say which is meant."""
        line, entity = self._lines[phrase.line], phrase.entity
        is_origin = entity and entity.origin == (phrase.line, phrase.first, phrase.head) and phrase.form != "group"
        return line.span(phrase.first, _last_token(line, phrase.head) if is_origin else phrase.head)

    def _label(self, entity: Entity) -> tuple[str, str]:
        wording = entity.name or self._description(entity)
        self._used[wording] += 1
        label = wording
        while self._used[label] > 1:
            label = f"{wording} ({self._used[wording]})"
            self._used[label] += 1
            self._used[wording] += self._used[label] > 1
        self._labels[entity] = wording, label
        return wording, label

    def _description(self, entity: Entity) -> str:
        """ "an old mill" is "the old mill" from then on, and "her shop" is "Ines Varga's shop"."""
        number, first, head = entity.origin
        line = self._lines[number]
        is_group = any(p.form == "group" and p.entity is entity for p in line.phrases)
        last = head if is_group else _last_token(line, head)
        start, end = line.span(first, last)
        inner = sorted(line.analysis.replacements, key=_outermost_first)
        text = replaced(line.sentence, start, end, inner) or spelled(line.text(first, last))
        if len(text) > _LONGEST_LABEL:
            return f"the {line.sentence.forms[head]}"
        if line.codes[first] == "D" and (article := _ARTICLE.match(text)):
            return f"the {text[article.end() :]}"
        is_replaced = any(replacement.start == start for replacement in inner)
        is_common = line.codes[first] not in "Mn" and line.sentence.words[first].istitle() and not is_replaced
        return text[0].lower() + text[1:] if is_common else text


def _outermost_first(stretch: Mention | Replacement) -> tuple[int, int]:
    return stretch.start, -stretch.end


def _last_token(line: Line, head: int) -> int:
    """Of all that depends on a noun from its right, up to any pause; without a parse, of an "of" phrase."""
    heads, codes = line.sentence.heads, line.codes
    if heads and codes[head + 1 : head + 2] in ("I", "W", "G"):
        last, run = head, _PLAIN_RUN.match(codes, head + 1)
        limit = min(run.end() if run else 0, head + _MOST_TOKENS + 1)
        for token in range(head + 1, limit + 1):
            if token == len(codes) or not _is_under(heads, token, head) or codes[token] in ",.()":
                if codes[last] not in "I&Dq":
                    return last
                break
            last = token
    match = _OF_PHRASE.match(codes, head + 1) if line.sentence.forms[head + 1 : head + 2] == ("of",) else None
    return match.end() - 1 if match else head


def _is_under(heads: Sequence[int], token: int, head: int) -> bool:
    steps = 0
    while token != head and steps < _MOST_TOKENS:
        token, steps = heads[token], steps + 1
    return token == head


def _replacement(phrase: NounPhrase, entity: Entity, wording: str, line: Line) -> str | None:
    if phrase.form == "pronoun":
        is_kept = _is_more_than_one(phrase, entity, line) or (not entity.name and _is_in_own_clause(phrase, line))
        return None if is_kept else _for_pronoun(phrase, wording, line)
    if phrase.form == "name":
        is_full = line.text(phrase.first, phrase.head) == wording
        return None if is_full or _is_kept(phrase, line) or _runs_on(phrase, wording, line) else wording
    if entity.name:
        return wording
    is_shortened = line.sentence.forms[phrase.first] in ("this", "that") and phrase.line > entity.origin[0]
    return wording if is_shortened and wording.count(" ") > phrase.head - phrase.first else None


def _is_kept(name: NounPhrase, line: Line) -> bool:
    """As in "the Reyl prize", "named Reyl" and "Reyl v. Norvik"."""
    forms = line.sentence.forms
    is_naming = not _NAMING_WORDS.isdisjoint(forms[max(name.opening - 2, 0) : name.first])
    is_case = not _VERSUS.isdisjoint(forms[max(name.first - 1, 0) : name.head + 2])
    return (
        name.is_kept or name.role == "modifier" or is_naming or is_case or "$" in forms[name.head + 1 : name.head + 2]
    )


def _runs_on(name: NounPhrase, wording: str, line: Line) -> bool:
    """Whether the text has more of the full name than the tagger marked: "Bill" in "Bill of Rights"."""
    earlier = name.first > 0 and line.text(name.first - 1, name.head) in wording
    return earlier or (name.head + 2 < len(line.codes) and line.text(name.first, name.head + 2) in wording)


def _is_more_than_one(pronoun: NounPhrase, entity: Entity, line: Line) -> bool:
    """A person's "we" takes in others: "We lost money" is not said of the chairman."""
    return line.sentence.forms[pronoun.head] in _WE and entity.type != "ORG" and not _is_plural(pronoun)


def _is_plural(pronoun: NounPhrase) -> bool:
    return pronoun.antecedent is not None and pronoun.antecedent.is_plural


def _is_in_own_clause(pronoun: NounPhrase, line: Line) -> bool:
    """ "a bishop who has his see here" reads best as it is."""
    noun = pronoun.antecedent
    is_relative = noun is not None and noun.line == pronoun.line and line.codes[noun.head + 1 : noun.head + 2] == "W"
    return is_relative and pronoun.role == "owner"


def _for_pronoun(pronoun: NounPhrase, wording: str, line: Line) -> str:
    token, forms = pronoun.head, line.sentence.forms
    case = PRONOUNS[forms[token]].case
    if case == "possessive" or (forms[token] == "her" and line.codes[token] == "$"):
        return wording + ("'" if _is_plural(pronoun) and wording.endswith("s") else "'s")
    is_contracted = token + 1 < len(forms) and forms[token + 1].startswith("'") and line.codes[token + 1] == "V"
    return f"{wording} " if is_contracted else wording
