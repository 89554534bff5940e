"""Words each entity, and writes each sentence's mentions and replacements."""

import re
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
_BEFORE_KEPT = words("named called renamed nicknamed titled name surname nickname dubbed term word v v.")
_AFTER_KEPT = words("v v. $")
_WE = words("we us our ours ourselves")
_LONGEST_LABEL, _MOST_TOKENS = 120, 12


class Labels:
    """Takes a section's sentences in order, once every name is known."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._labels: dict[Entity, tuple[str, str]] = {}
        """As `resolved` words each, and as `entity` does, which may add a number."""
        self._used: dict[str, int] = {}
        """For each label, the last number that it has been given."""
        self._first: dict[Entity, Span] = {}

    def write(self, line: Line) -> None:
        analysis, sentence, first, is_in_order = line.analysis, line.sentence, self._first, True
        mentions, offset, starts, opening = analysis.mentions, sentence.offset, sentence.starts, analysis.item.start
        for phrase in line.phrases:
            if not (entity := phrase.entity):
                continue
            if phrase.form == "name":
                wording, label = self._labels.get(entity) or self._label(entity)
                start, end = starts[phrase.first], starts[phrase.head] + len(sentence.words[phrase.head])
                span = offset + start, offset + end
                text = sentence.text[start:end] != wording and _for_name(phrase, wording, line)
            elif phrase.is_sure if phrase.form == "pronoun" else entity.is_referred_to or entity.name:
                wording, label = self._labels.get(entity) or self._label(entity)
                span, text, is_in_order = self.span(phrase), _replacement(phrase, entity, wording, line), False
            else:
                continue
            if text:
                _replace(phrase, span, text, line)
            if span[0] >= opening:
                earlier = (
                    self._antecedent(phrase, entity) if phrase.form == "pronoun" else first.setdefault(entity, span)
                )
                mentions.append(Mention(span[0], span[1], label, entity.type, None if earlier is span else earlier))
        if not is_in_order:
            mentions.sort(key=_outermost_first)
            analysis.replacements.sort(key=_outermost_first)

    def _antecedent(self, phrase: NounPhrase, entity: Entity) -> Span | None:
        earlier = phrase.antecedent
        return self.span(earlier) if earlier and self._lines[earlier.line].is_own(earlier) else self._first.get(entity)

    def span(self, phrase: NounPhrase) -> Span:
        """A first description takes in the words after it that say which is meant."""
        line, entity = self._lines[phrase.line], phrase.entity
        is_origin = entity and entity.origin == (phrase.line, phrase.first, phrase.head) and phrase.form != "group"
        return line.span(phrase.first, _last_token(line, phrase.head) if is_origin else phrase.head)

    def _label(self, entity: Entity) -> tuple[str, str]:
        label = wording = entity.name or self._description(entity)
        while label in self._used:
            self._used[wording] += 1
            label = f"{wording} ({self._used[wording]})"
        self._used[label] = 1
        self._labels[entity] = labels = wording, label
        return labels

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
    if entity.name:
        return wording
    is_shortened = line.sentence.forms[phrase.first] in ("this", "that") and phrase.line > entity.origin[0]
    return wording if is_shortened and wording.count(" ") > phrase.head - phrase.first else None


def _replace(phrase: NounPhrase, span: Span, text: str, line: Line) -> None:
    is_doubled = text.startswith("The ") and phrase.first and line.sentence.forms[phrase.first - 1] == "the"
    line.analysis.replacements.append(Replacement(span[0], span[1], text[4:] if is_doubled else text))


def _for_name(name: NounPhrase, wording: str, line: Line) -> str | None:
    """It stays as it is in "the Reyl prize", "named Reyl", "Reyl v. Norvik" and "US$"."""
    forms, after = line.sentence.forms, name.head + 1
    if name.is_kept or name.role == "modifier" or (after < len(forms) and forms[after] in _AFTER_KEPT):
        return None
    if not _BEFORE_KEPT.isdisjoint(forms[max(name.opening - 2, 0) : name.first]) or _runs_on(name, wording, line):
        return None
    text = line.text(name.first, name.head)
    is_cited = line.is_quoted(name) and not wording.startswith(f"{text} (")
    return None if is_cited or text.lower() == wording.lower() else wording


def _runs_on(name: NounPhrase, wording: str, line: Line) -> bool:
    """Whether the text has more of a name than the tagger marked: "Bill of Rights", "the Constitution of 1992"."""
    if line.sentence.forms[name.head + 1 : name.head + 2] == ("of",) and " of " in wording:
        return True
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
