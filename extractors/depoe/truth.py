"""Decides which clauses the sentence itself claims, and gives the reason for each of the others."""

from ...syntax.morphology import verb_forms
from ..drafts import Reasons
from ..extraction import ContextKind
from ..lexicon import (
    AFFIRMING,
    ATTITUDE_NOUNS,
    ATTITUDE_VERBS,
    CONDITIONAL_OPENINGS,
    CONDITIONAL_VERBS,
    CONDITIONS,
    FACTIVES,
    QUANTIFIERS,
    QUESTION_WORDS,
    TIME_CONDITIONS,
    phrases,
    words,
)
from ..quotations import quotation
from ..tokens import Tokens, between, first, last, tokens_of
from .clauses import Clause, is_copula, is_finite, is_limited
from .nouns import unsplit
from .tree import Tree

_REPORTED = ("attribution", "belief", "denial")
_OPINIONS = tuple(("in", whose, what) for whose in ("my", "his", "her", "our", "their") for what in ("view", "opinion"))
_NOT_CONDITIONS = phrases("even if, even when, as if")
_DEFINITE = words("the this these that")
_SEEKING_VERBS = verb_forms("want seek need require look search lack imagine demand")


def mark_context(tree: Tree, clauses: dict[int, Clause]) -> None:
    """A clause inherits the reasons of the clause above it, and adds those of its own."""
    for verb, clause in clauses.items():
        if tree.heads[verb] == verb:
            reasons = _mood(tree, clause) + (quotation(tree.tags, verb) if tree.quotes else ())
        else:
            reasons = _inherited(tree, clause, enclosing(tree, clauses, verb))
        for child in tree.children[verb]:
            if tree.deps[child] in ("advcl", "prep", "parataxis", "cc", "advmod"):
                reasons += _qualifier(tree, clauses, clause, child)
        clause.context = tuple(dict.fromkeys(reasons)) if reasons else ()


def enclosing(tree: Tree, clauses: dict[int, Clause], token: int) -> Clause | None:
    while tree.heads[token] != token:
        token = tree.heads[token]
        if token in clauses:
            return clauses[token]
    return None


def presupposed(outer: Clause | None) -> Reasons:
    """A question or a condition takes its asides for granted, but a speaker's asides are still the speaker's."""
    return tuple([reason for reason in outer.context if reason[0] in _REPORTED]) if outer and outer.context else ()


def is_command(tree: Tree, clause: Clause) -> bool:
    """ "Close the door", "Do not enter"."""
    opening = clause.first_verb
    is_bare = tree.tags[opening] == "VB" or (tree.tags[opening] == "VBP" and tree.forms[opening] == "do")
    return clause.subject is None and is_bare and tree.deps[clause.verb] in ("ROOT", "conj", "ccomp", "parataxis")


def _mood(tree: Tree, clause: Clause) -> Reasons:
    """What a main clause is, if not a statement."""
    forms, whole = tree.forms, tree.below[clause.verb]
    opening = first(whole & ~tree.quotes & ~tree.pauses or whole)
    closing = last(whole & ~tree.quotes or whole)
    if clause.mark is not None and forms[clause.mark] in CONDITIONS:
        return (("wish" if forms[opening : opening + 2] == ("if", "only") else "condition", 1 << clause.mark),)
    # In `She asked, "Why?"` the question mark is the quotation's.
    is_own_mark = not (tree.quotes >> closing + 1 and tree.quotes & between(min(clause.verb, closing), closing))
    if is_own_mark and ("?" in forms[closing] or forms[closing - 1 : closing + 1] == ("?", "!")):
        return (("question", 1 << closing),)
    if is_command(tree, clause) or (forms[opening] == "please" and clause.verb > opening):
        return (("command", clause.group),)
    finite = clause.first_verb
    is_inverted = clause.subject is not None and finite < clause.subject and tree.tags[finite] != "VBG"
    if is_inverted and finite == opening and tree.tags[finite] != "VBN":
        return (("wish" if forms[finite] == "may" else "question", 1 << finite),)
    asked = tree.heads[opening]
    is_own_word = forms[opening] in QUESTION_WORDS and (asked == clause.verb or tree.tags[asked][0] != "V")
    if is_own_word and (is_inverted or clause.subject in (opening, asked)):
        return (("question", 1 << opening),)
    return (("wish", 1 << opening),) if forms[opening] == "hopefully" else ()


def _inherited(tree: Tree, clause: Clause, outer: Clause | None) -> Reasons:
    dep = tree.deps[clause.verb]
    around = outer.context if outer else ()
    if clause.governor is not None:
        return around
    if dep == "conj":
        return _of_conjunct(tree, clause, outer) if outer else _mood(tree, clause)
    if dep == "relcl" or (dep == "acl" and clause.antecedent is not None):
        return _of_relative(tree, clause, outer)
    if dep == "advcl":
        return _of_adverbial(tree, clause, outer)
    if dep == "parataxis":
        return _mood(tree, clause)
    return _of_complement(tree, clause, outer)


def _of_conjunct(tree: Tree, clause: Clause, earlier: Clause) -> Reasons:
    """In "We stay if it rains, and they leave" the condition ends where a clause with its own subject begins."""
    reasons, passed = earlier.context, between(min(earlier.verb + 1, clause.verb), clause.verb)
    if clause.subject != earlier.subject:
        reasons = tuple([reason for reason in reasons if reason[0] != "condition" or reason[1] & ~passed])
    if not reasons and not earlier.governor and is_command(tree, clause):
        return (("command", clause.group),)
    return reasons


def _of_relative(tree: Tree, clause: Clause, outer: Clause | None) -> Reasons:
    """ "Anyone who cheats fails" does not say that anyone cheats, nor "wants a car that flies" that one flies."""
    noun = tree.heads[clause.verb]
    if tree.is_set_off(clause.verb):
        return presupposed(outer)
    opening = first(tree.below[noun])
    narrowed: Reasons = (("restriction", tree.tidy(tree.below[noun] & between(0, noun + 1))),)
    if tree.forms[opening] in QUANTIFIERS or tree.limiting >> opening & 1:
        return presupposed(outer) + narrowed
    is_definite = (
        tree.forms[opening] in _DEFINITE or tree.tags[noun][:3] == "NNP" or tree.child(noun, "poss") is not None
    )
    if is_definite or outer is None:
        return presupposed(outer)
    is_generic = tree.tags[noun] == "NNS" and outer.subject == noun and tree.tags[first(outer.group)] in ("VBP", "MD")
    is_sought = tree.forms[outer.verb] in _SEEKING_VERBS or (outer.lead != 0 and noun > outer.verb)
    return outer.context + (narrowed if is_generic or is_sought or is_limited(tree, outer) else ())


def _opens_with(tree: Tree, token: int, openings: tuple[tuple[str, ...], ...]) -> bool:
    """The parser may leave the "as long" of "as long as" outside the phrase, so it may start a little before."""
    start = first(tree.below[token] & ~tree.pauses or 1 << token)
    forms, word = tree.forms, tree.forms[start]
    for opening in openings:
        if word == opening[0] and forms[start : start + len(opening)] == opening:
            return True
        if word == opening[-1] and forms[start + 1 - len(opening) : start + 1] == opening:
            return True
    return False


def _is_condition(tree: Tree, clause: Clause) -> bool:
    """ "if it rains", "when it rains", "provided that it rains", "had it rained"."""
    forms = tree.forms
    mark = "" if clause.mark is None else forms[clause.mark]
    finite = clause.first_verb
    if mark in CONDITIONS or (forms[clause.verb] in CONDITIONAL_VERBS and clause.subject is None):
        return True
    if mark in TIME_CONDITIONS:
        return tree.tags[finite] not in ("VBD", "VBG")
    return (
        forms[finite] in ("had", "should", "were")
        and clause.subject is not None
        and finite < clause.subject
        and not mark
    )


def _of_adverbial(tree: Tree, clause: Clause, outer: Clause | None) -> Reasons:
    mark = "" if clause.mark is None else tree.forms[clause.mark]
    cue = tree.tidy(tree.below[clause.verb])
    if _is_condition(tree, clause) or mark == "whether" or _opens_with(tree, clause.verb, CONDITIONAL_OPENINGS):
        is_comparison = _opens_with(tree, clause.verb, (("as", "if"),))
        return (*presupposed(outer), ("hypothetical" if is_comparison else "condition", cue))
    finite = clause.first_verb
    is_unrealized = (
        mark in ("before", "lest")
        or (mark in ("until", "till", "after") and tree.tags[finite] in ("VBZ", "VBP", "MD"))
        or (mark in ("that", "so") and tree.tags[finite] == "MD")
        or _opens_with(tree, clause.verb, (("as", "though"),))
    )
    if is_unrealized:
        return (*presupposed(outer), ("hypothetical", cue))
    return outer.context if outer and (not mark or not is_finite(tree, clause)) else presupposed(outer)


def _of_complement(tree: Tree, clause: Clause, outer: Clause | None) -> Reasons:
    """A clause that a verb, a noun or an adjective takes is claimed only where that word vouches for it."""
    verb, forms = clause.verb, tree.forms
    head, dep = tree.heads[verb], tree.deps[verb]
    around = outer.context if outer else ()
    mark = "" if clause.mark is None else forms[clause.mark]
    if mark in ("whether", "if"):
        return (*presupposed(outer), ("question", 1 << (clause.mark or 0)))
    if outer is None:
        return ((ATTITUDE_NOUNS.get(forms[head], "attribution"), 1 << head),) if dep == "acl" else _mood(tree, clause)
    if dep == "ccomp" and is_independent(tree, clause, outer):
        return _mood(tree, clause)
    if forms[head] == "order" and forms[head - 1] == "in":
        return (*presupposed(outer), ("hypothetical", tree.tidy(tree.below[head - 1])))
    if (
        dep == "pcomp"
        and clause.subject == outer.subject
        and (is_limited(tree, outer) or outer.lead or tree.tags[first(outer.group)] == "MD")
    ):
        return (*around, ("hypothetical", tree.tidy(tree.below[head])))  # "can save by walking"
    if dep == "pcomp" and forms[head] not in CONDITIONAL_VERBS | {"without", "before"}:
        return around
    cue = head
    if is_copula(tree, outer) and (head == outer.verb or dep in ("csubj", "csubjpass")):
        # "It is false that ...", "The hope is that ..."
        cue = next((c for c in (outer.object, outer.subject) if c is not None and c != verb), head)
    if forms[cue] in FACTIVES and not (tree.tags[cue] == "VBN" and outer.lead):
        return presupposed(outer)
    is_plain = not is_limited(tree, outer) and tree.tags[first(outer.group)] != "MD"
    is_known = forms[cue] in ATTITUDE_NOUNS or forms[cue] in ATTITUDE_VERBS
    if is_plain and not is_known and (forms[cue] in AFFIRMING or cue == outer.subject or dep == "csubj"):
        return around
    kind: ContextKind = ATTITUDE_VERBS.get(forms[cue]) or ATTITUDE_NOUNS.get(forms[cue], "attribution")
    if (forms[cue] in CONDITIONAL_VERBS and outer.subject is None) or dep == "pcomp":
        kind = "condition" if forms[cue] in CONDITIONAL_VERBS else "hypothetical"
    elif forms[cue] in AFFIRMING:
        kind = "denial" if outer.group & tree.negative else "belief"
    source = _source(tree, outer) | 1 << cue if dep not in ("acl", "pcomp") else tree.below[head] & between(0, head + 1)
    return (*around, (kind, tree.tidy(source & ~tree.below[verb])), *_mood(tree, clause)[: verb < outer.verb])


def is_independent(tree: Tree, clause: Clause, outer: Clause) -> bool:
    """The parser hangs "It rained; we left" from its last verb, as if that reported the first."""
    if clause.verb > outer.verb:
        start = first(tree.below[clause.verb])
        return tree.forms[start - 1] == ";"
    if ";" in tree.forms[last(tree.below[clause.verb]) : outer.verb]:
        return True
    says_more = outer.object is not None or len(outer.complements) > 1 or is_copula(tree, outer)
    return (
        says_more
        and tree.forms[outer.verb] not in ATTITUDE_VERBS
        and not tree.quotes & between(clause.verb, outer.verb)
    )


def _source(tree: Tree, clause: Clause) -> Tokens:
    """Who says it, and the verb: "Ada said"."""
    subject = 0 if clause.subject is None else tokens_of(unsplit(tree, clause.subject, clause.subject_without).whole)
    return subject | tokens_of(clause.relation)


def _qualifier(tree: Tree, clauses: dict[int, Clause], clause: Clause, child: int) -> Reasons:
    """What a dependent does to its own clause: "if it rains", "according to Ada", "she said", "or"."""
    dep, form, inner = tree.deps[child], tree.forms[child], clauses.get(child)
    if dep == "cc":
        is_choice = form == "or" and not is_limited(tree, clause) and tree.child(clause.verb, "conj") is not None
        return (("alternative", 1 << child),) if is_choice else ()
    if dep == "prep" or dep == "advmod":
        if form == "according" or (form == "in" and _opens_with(tree, child, _OPINIONS)):
            return (("attribution", tree.tidy(tree.below[child])),)
        is_condition = (
            form in CONDITIONAL_VERBS
            or (form == "otherwise" and child < clause.verb - 1)
            or (
                form in ("in", "on", "long", "soon")
                and _opens_with(tree, child, CONDITIONAL_OPENINGS)
                and _is_open(tree, clause)
            )
        )
        return (("condition", tree.tidy(tree.below[child])),) if is_condition else ()
    if inner is None:  # "if necessary"
        mark = tree.child(child, "mark")
        return (
            (("condition", tree.tidy(tree.below[child])),)
            if mark is not None and tree.forms[mark] in CONDITIONS
            else ()
        )
    if dep == "parataxis":
        is_report = form in ATTITUDE_VERBS and not any(c.kind == "ccomp" and not c.without for c in inner.complements)
        return ((ATTITUDE_VERBS[form], _source(tree, inner)),) if is_report else ()
    is_condition = _is_condition(tree, inner) or _opens_with(tree, child, CONDITIONAL_OPENINGS)
    if is_condition and inner.governor is None and not _opens_with(tree, child, _NOT_CONDITIONS):
        return (("condition", tree.tidy(tree.below[child])),)
    return ()


def _is_open(tree: Tree, clause: Clause) -> bool:
    return tree.tags[clause.first_verb] != "VBD"
