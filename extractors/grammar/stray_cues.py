"""A net under the parser: a condition that no rule has accounted for leaves its part of the sentence unasserted."""

from ..drafts import Reason
from ..lexicon import ATTITUDE_VERBS
from ..tokens import Tokens, between, has, tokens_of
from .clauses import Clause
from .cues import Cue
from .tree import Tree

_ROLES = ("condition", "stipulation", "dependence", "time")


def mark_stray_cues(tree: Tree) -> None:
    for cue in dict.fromkeys(tree.cues.values()) if tree.cues else ():
        if cue.role in _ROLES and not cue.is_conceded and _sets_condition(tree, cue):
            stretch = _stretch(tree, cue, (";",))
            clauses = [clause for clause in tree.clauses if clause.verb.is_in(stretch)]
            if not any(_accounts_for(clause, cue) for clause in clauses):
                words = _stretch(tree, cue, (";", ",", ":")) & between(cue.start, len(tree.nodes))
                reason: Reason = "condition", tree.tidy(words)
                for clause in clauses:
                    clause.context += (reason,)


def _sets_condition(tree: Tree, cue: Cue) -> bool:
    """Not a word that is only mentioned, one in brackets, "if any", a question, or a cause in the past."""
    node = tree.nodes[cue.start]
    if node.is_bracketed or node.form_before in ATTITUDE_VERBS or node.form_after in {"any", "not", "ever"}:
        return False
    if cue.role == "time":
        return cue.start == 0 and tree.root.tag in {"VBZ", "VBP", "VB", "VBN"} and "VBD" not in tree.sentence.tags
    if cue.role == "condition":
        return node.tag in {"IN", "WRB"} and node.form_before not in {"the", "an", "a"}
    is_predicate = cue.role == "dependence" and node.form_before not in {"", ","}
    return tree.root.tag != "VBD" and not is_predicate


def _stretch(tree: Tree, cue: Cue, stops: tuple[str, ...]) -> Tokens:
    places = [place for place, form in enumerate(tree.forms) if form in stops]
    start = max([place + 1 for place in places if place < cue.start], default=0)
    return between(start, min([place for place in places if place >= cue.stop], default=len(tree.forms)))


def _accounts_for(clause: Clause, cue: Cue) -> bool:
    """Whether the cue is a question's, or a condition on a clause other than its own."""
    return any(
        has(words := tokens_of(phrase), cue.stop - 1) and (kind != "condition" or not clause.verb.is_in(words))
        for kind, phrase in clause.context
    )
