"""The rules for the `triples` shape. Where they cannot choose, they propose several and the ranker picks."""

from bisect import bisect
from dataclasses import dataclass

from ...syntax.morphology import BE, verb_forms
from ..confidence import size_class
from ..drafts import Features, Reason
from ..lexicon import ATTITUDE_VERBS, words
from ..tokens import Phrase, Tokens, between, first, then, tokens_of
from .arguments import clause_argument, is_cue, objects, statements, subjects
from .clauses import Clause, Complement, is_copula, is_finite, is_limited, read_preposition
from .coordination import conjuncts
from .nouns import Noun, unsplit
from .tree import Tree
from .valency import misattached, preposition, required_complement

CERTAINTY_CLASSES = (0.35, 0.55, 0.75, 0.9, 0.97, 0.995)
_VERB_CLASSES = {**ATTITUDE_VERBS, **dict.fromkeys(BE, "be"), **dict.fromkeys(verb_forms("have"), "have")}
_DEEPEST = 2
# "a box of syringes" is about syringes, so "a box" alone is never an argument.
_PARTITIVES = words(
    "number lot lots part parts kind type sort group series variety range piece pair couple majority rest half "
    "percent % total amount set form portion"
)
_TIME_MARKS = words("after before until when while because since")


@dataclass(slots=True)
class Proposal:
    relation: Phrase
    object: Phrase
    context: tuple[Reason, ...]
    features: Features
    lane: int
    claim: Tokens
    """Proposals in one lane whose claims overlap say the same thing, and only one of them may stay."""
    is_required: bool
    """Whether the clause's main fact would be lost without this or one of its rivals."""


class ClauseRules:
    """Proposes the triples of one clause. They hold for each of its `subjects`."""

    __slots__ = ("_clause", "_clauses", "_lane", "_limit", "_shared", "_tree", "proposals", "subjects")

    def __init__(self, tree: Tree, clauses: dict[int, Clause], clause: Clause, limit: int) -> None:
        self._tree, self._clauses, self._clause = tree, clauses, clause
        self.subjects = subjects(tree, clause, limit)
        self.proposals: list[Proposal] = []
        if self.subjects:
            self._limit, self._lane = limit // len(self.subjects), 0
            self._shared = clause_features(tree, clause, self.subjects[0], len(self.subjects))
            self._apply()

    def _apply(self) -> None:
        tree, clause = self._tree, self._clause
        relation, phrases, subordinate = clause.relation, [], []
        for complement in clause.complements:
            if clause.context and complement.link and is_cue(clause, complement):
                continue
            if complement.kind == "stranded" or (complement.kind == "adverb" and self._is_inner_adverb(complement)):
                relation = then(relation, complement.link or tree.tidy(tree.below[complement.head]))
            elif complement.kind in ("ccomp", "advcl", "xcomp"):
                subordinate.append(complement)
            else:
                phrases.append(complement)
        if clause.indirect is not None:
            relation = then(relation, unsplit(tree, clause.indirect).whole)
        if is_limited(tree, clause):
            return self._limited(relation, phrases, subordinate)
        if clause.object is None:
            self._without_object(relation, phrases)
        else:
            self._with_object(relation, clause.object, phrases)
        if subordinate:
            self._subordinate(relation, subordinate)
        if not self.proposals and not is_copula(tree, clause):
            self._intransitive(relation)
        return None

    def _is_inner_adverb(self, adverb: Complement) -> bool:
        """ "contributes heavily to X" keeps its adverb; in "rose sharply" the adverb is the object."""
        clause = self._clause
        follows_verb = first(self._tree.below[adverb.head]) == clause.group.bit_length()
        return follows_verb and (
            clause.object is not None or any(c.head > adverb.head and c.kind == "prep" for c in clause.complements)
        )

    def _with_object(self, relation: Phrase, head: int, phrases: list[Complement]) -> None:
        """ "Ada met Bob in Bath" gives (Ada, met, Bob) and (Ada, met Bob in, Bath).

        A complement that the verb needs is never left out: "linked the outbreak to a farm" gives one triple.
        """
        tree, clause = self._tree, self._clause
        without = clause.object_without
        if not phrases and not without and (lifted := misattached(tree, clause, head)):
            read_preposition(tree, lifted, 0, phrases)
            without = tree.below[lifted]
        needed = required_complement(tree, clause, phrases) if phrases else None
        found = objects(tree, clause, head, without, 0, self._limit)
        limit = self._limit // len(found)
        for direct in found:
            if needed is None:
                self._lane += 1
                self._argument("object", relation, direct, "", direct.context, True, limit, tree.certainty[head])
            if phrases:
                self._phrases("object+", then(relation, direct.core), phrases, needed, direct.context, limit)

    def _without_object(self, relation: Phrase, phrases: list[Complement]) -> None:
        """ "Hana flew to Lisbon on Monday" gives (Hana, flew to, Lisbon) and (Hana, flew on, Monday).

        With "was in Lisbon" the second is (Hana, was in Lisbon on, Monday), since the verb needs the first.
        """
        if phrases:
            needed = required_complement(self._tree, self._clause, phrases) if len(phrases) > 1 else phrases[0]
            self._phrases("verb+", relation, phrases, needed, (), self._limit)

    def _phrases(
        self,
        rule: str,
        relation: Phrase,
        phrases: list[Complement],
        needed: Complement | None,
        context: tuple[Reason, ...],
        limit: int,
    ) -> None:
        tree, clause = self._tree, self._clause
        main = needed or (None if rule == "object+" else next((c for c in phrases if c.head > clause.verb), phrases[0]))
        anchor = needed
        if rule == "verb+" and main is not None and main.head > clause.verb and tree.tags[clause.verb] != "VBN":
            # "headed for Leeds in 1980" does not give "headed in".
            anchor = needed or (main if main.kind == "prep" and tree.entity(main.head) != "TIME" else None)
        previous = None
        for phrase in phrases:
            word = preposition(tree, phrase)
            is_parallel = tree.deps[first(tokens_of(phrase.link) or 1)] == "conj"
            stem = relation if anchor is None or phrase is anchor or is_parallel else self._extended(relation, anchor)
            stems = [("", stem)]
            if previous is not None and previous is not anchor and not is_parallel and (previous.head < phrase.head):
                longer = ("+", self._extended(stem, previous))
                # "grew from 5 to 9" does not give "grew to".
                stems = (
                    [longer]
                    if (preposition(tree, previous), word) == ("from", "to")
                    else [*stems, longer]
                    if previous.head > clause.verb
                    else stems
                )
            certainty = min(tree.certainty[phrase.head], tree.certainty[tree.heads[phrase.head]])
            name = rule + phrase.kind + ("<" if phrase.head < clause.verb else "") + ("!" if phrase is main else "")
            for argument in objects(tree, clause, phrase.head, phrase.without, phrase.link, limit):
                self._lane += 1
                reasons = context + phrase.context + argument.context
                for suffix, stem in stems:
                    self._argument(
                        name + suffix,
                        then(stem, phrase.link),
                        argument,
                        word,
                        reasons,
                        phrase is main,
                        limit,
                        certainty,
                    )
            previous = phrase

    def _extended(self, relation: Phrase, phrase: Complement) -> Phrase:
        tree = self._tree
        found = objects(tree, self._clause, phrase.head, phrase.without, phrase.link, 1)
        return then(then(relation, phrase.link), found[0].core)

    def _limited(self, relation: Phrase, phrases: list[Complement], subordinate: list[Complement]) -> None:
        """ "Ada did not visit Bath in 1840" gives only (Ada, did not visit Bath in, 1840)."""
        tree, clause = self._tree, self._clause
        parts = [] if clause.object is None else [Complement("object", 0, clause.object, clause.object_without)]
        parts += sorted(
            [
                p
                for p in phrases
                if p.head > clause.verb or p.without or (p.kind != "adverb" and not self._is_comment(p))
            ],
            key=lambda p: p.head < clause.verb,
        )
        ending = next(filter(None, [self._limiting_clause(complement) for complement in subordinate]), 0)
        for part in parts if ending else parts[:-1]:
            relation = then(then(relation, part.link), unsplit(tree, part.head, part.without).whole)
        if ending:
            self._propose("limited clause", relation, ending, first(ending), "", "", (), True, 1.0)
        elif not parts:
            self._intransitive(relation)
        else:
            part = parts[-1]
            for argument in objects(tree, clause, part.head, part.without, part.link, self._limit):
                self._lane += 1
                word, reasons = preposition(tree, part), part.context + argument.context
                self._propose(
                    "limited",
                    then(relation, part.link),
                    argument.whole,
                    argument.head,
                    "whole",
                    word,
                    reasons,
                    True,
                    tree.certainty[part.head],
                )

    def _is_comment(self, phrase: Complement) -> bool:
        """ "In fact," and "Despite the rain," do not narrow what a negation denies."""
        tree = self._tree
        return preposition(tree, phrase) in ("despite", "unlike", "like", "of", "to", "as") or tree.forms[
            phrase.head
        ] in ("fact", "addition", "example", "instance", "contrast", "general", "course")

    def _limiting_clause(self, complement: Complement) -> Tokens:
        inner = self._clauses.get(complement.head)
        if complement.kind == "advcl" and (
            inner is None
            or inner.mark is None
            or self._tree.forms[inner.mark] not in ("until", "before", "when", "while", "after")
        ):
            return 0
        return clause_argument(self._tree, self._clauses, self._clause, complement)

    def _subordinate(self, relation: Phrase, subordinate: list[Complement]) -> None:
        """ "Ada said the engine works" gives (Ada, said, the engine works)."""
        tree, clause = self._tree, self._clause
        if clause.object is not None:
            relation = then(relation, objects(tree, clause, clause.object, clause.object_without, 0, 1)[0].core)
        for complement in subordinate:
            tokens, inner = (
                clause_argument(tree, self._clauses, clause, complement),
                self._clauses.get(complement.head),
            )
            self._lane += 1
            certainty = tree.certainty[complement.head]
            is_manner = inner is not None and tree.forms[first(tokens or 1)] == "as" and complement.head > clause.verb
            if tokens and (complement.kind != "advcl" or (is_manner and not self.proposals)):
                if clause.object is not None:  # "told Bob" is no fact without what was told
                    self.proposals = [p for p in self.proposals if p.features[0] != "object"]
                for statement in statements(tree, self._clauses, clause, complement.head, tokens, self._limit):
                    self._lane += 1
                    self._propose("clause", relation, statement, complement.head, "", "", (), True, certainty)
            elif (
                tokens
                and inner
                and inner.mark == first(tokens)
                and (word := tree.forms[first(tokens)]) in _TIME_MARKS
                and not clause.context
            ):
                mark = tokens & -tokens
                self._propose(
                    "adverbial clause",
                    then(relation, mark),
                    tokens ^ mark,
                    complement.head,
                    "",
                    word,
                    (),
                    False,
                    certainty,
                )

    def _intransitive(self, relation: Phrase) -> None:
        """ "The dam collapsed" gives (The dam, collapsed, "")."""
        tree, clause = self._tree, self._clause
        if clause.governor.continued if clause.governor else is_finite(tree, clause) or tree.tags[clause.verb] == "VB":
            self._propose("intransitive", relation, 0, clause.verb, "", "", (), True, 1.0)

    def _argument(
        self,
        rule: str,
        relation: Phrase,
        argument: Noun,
        word: str,
        context: tuple[Reason, ...],
        is_required: bool,
        limit: int,
        certainty: float,
        depth: int = 0,
    ) -> None:
        """ "bought a mill in Leeds" gives (bought, a mill in Leeds), or (bought, a mill) and (bought a mill in, Leeds)."""
        tree, head = self._tree, argument.head
        modifiers = argument.modifiers
        self._propose(
            rule, relation, argument.whole, head, "whole" if modifiers else "", word, context, is_required, certainty
        )
        if not modifiers:
            if tree.deps[head] == "pcomp" and depth < _DEEPEST and tree.child(head, "conj") is None:
                self._modifier(relation, head, context, limit, certainty, depth + 1, is_required)
            return
        if argument.core != argument.whole:
            self._propose(rule, relation, argument.core, head, "core", word, context, is_required, certainty)
        if depth == _DEEPEST:
            return
        whole, core = tokens_of(argument.whole), tokens_of(argument.core)
        for modifier in modifiers:
            stem = core
            if core >> modifier & 1:
                stem = tree.tidy(core & between(0, first(tree.below[modifier])))
                if tree.forms[modifier] == "of" and self._stands_alone(head, modifier):
                    self._propose(rule, relation, stem, head, "bare", word, context, is_required, certainty)
                if whole & -(1 << tree.below[modifier].bit_length()) & core:
                    continue
            self._modifier(
                then(relation, stem), modifier, context, limit, min(certainty, tree.certainty[modifier]), depth + 1
            )

    def _stands_alone(self, head: int, of: int) -> bool:
        """ "became a justice of the High Court" also says "became a justice"."""
        tree = self._tree
        if tree.tags[head][:2] != "NN" or tree.forms[head] in _PARTITIVES or tree.forms[head - 1] == "the":
            return False
        return any(tree.tags[child][:3] == "NNP" for child in tree.children[of])

    def _modifier(
        self,
        relation: Phrase,
        modifier: int,
        context: tuple[Reason, ...],
        limit: int,
        certainty: float,
        depth: int,
        is_required: bool = False,
    ) -> None:
        """A preposition or a verb within an argument: (X, has the right to veto, laws)."""
        tree, phrases = self._tree, []
        if tree.deps[modifier] == "prep":
            read_preposition(tree, modifier, 0, phrases)
        elif (
            (inner := self._clauses.get(modifier))
            and inner.subject is None
            and inner.object is not None
            and not is_limited(tree, inner)
        ):
            phrases.append(Complement("infinitive", inner.group, inner.object))
            link = inner.group | tokens_of(objects(tree, inner, inner.object, 0, 0, 1)[0].core)
            phrases += [
                Complement("further", then(link, c.link), c.head) for c in inner.complements if c.kind == "prep"
            ]
        for phrase in phrases:
            if phrase.kind != "stranded":
                found = objects(tree, self._clause, phrase.head, 0, phrase.link, limit)
                word = preposition(tree, phrase) if phrase.kind != "infinitive" else ""
                for argument in found:
                    reasons = context + phrase.context + argument.context
                    self._argument(
                        f"noun{depth}+{phrase.kind}",
                        then(relation, phrase.link),
                        argument,
                        word,
                        reasons,
                        is_required and phrase is phrases[0],
                        limit // len(found),
                        certainty,
                        depth,
                    )

    def _propose(
        self,
        rule: str,
        relation: Phrase,
        object_: Phrase,
        head: int,
        extent: str,
        word: str,
        context: tuple[Reason, ...],
        is_required: bool,
        certainty: float,
    ) -> None:
        tree = self._tree
        tokens = object_ if isinstance(object_, int) else tokens_of(object_)
        end = tokens.bit_length()
        features = (
            rule,
            extent,
            word,
            tree.tags[head],
            tree.deps[head],
            tree.entities[head],
            size_class(tokens.bit_count()),
            size_class((relation if isinstance(relation, int) else tokens_of(relation)).bit_count()),
            bisect(CERTAINTY_CLASSES, certainty),
            tree.tags[end] if end < len(tree.tags) else "",
            isinstance(relation, int),
            *self._shared,
        )
        # A determiner that conjuncts share does not make them rivals.
        claim = tokens & -(1 << head) or 1 << head
        self.proposals.append(Proposal(relation, object_, context, features, self._lane, claim, is_required))


def clause_features(tree: Tree, clause: Clause, subject: Noun, count: int) -> Features:
    """What every extraction from one clause has in common."""
    verb, head = clause.verb, subject.head
    return (
        tree.deps[verb] + ("+" if clause.lead else ""),
        tree.tags[verb] + ("+" if clause.auxiliaries else ""),
        tree.tags[head],
        size_class(tokens_of(subject.whole).bit_count()),
        count > 1,
        bisect(CERTAINTY_CLASSES, min(tree.certainty[verb], tree.certainty[head])),
        clause.context[-1][0] if clause.context else "",
        min(len(clause.complements), 4),
        _VERB_CLASSES.get(tree.forms[verb], ""),
        len(tree.tags) // 10 if len(tree.tags) < 50 else 5,
    )


def pairs_up(tree: Tree, said: Tokens) -> bool:
    """ "Ann and Bob won gold and silver, respectively" pairs Ann with gold and Bob with silver."""
    places: dict[int, int] = {}
    for head, dep in enumerate(tree.deps):
        if dep != "conj" and len(members := conjuncts(tree, head)) > 1 and tree.tags[head][0] != "V":
            inside = [place for place, member in enumerate(members) if said >> member & 1]
            if len(inside) == 1 and places.setdefault(len(members), inside[0]) != inside[0]:
                return False
    return True
