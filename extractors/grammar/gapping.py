"""Finds the clause that lacks its verb in "Anna ordered fish, and Boris soup". The parser has no label for it."""

from itertools import takewhile

from ..lexicon import words
from .tree import NAME_TAGS, Node

_OBJECT_TAGS = words("DT PRP$ CD JJ NN NNS $")


def mend_gap(joint: Node) -> None:
    """Hangs the object from the main verb as `gapped`, with its subject and any preposition below it."""
    tree, verb = joint.tree, joint.tree.root
    subject = verb.child("nsubj")
    if joint.i < verb.i or not subject or subject.tag not in NAME_TAGS or not subject.entity:
        return
    rest = [node for node in tree.nodes[joint.i + 1 : joint.i + 14] if node.tag != "."]
    name = list(takewhile(lambda node: node.tag in NAME_TAGS, rest))
    is_parallel = name and name[0].entity == subject.entity and (joint.form_before == "," or subject.entity == "PERSON")
    if is_parallel and rest[-1].i >= len(tree.nodes) - 2 and _mirrors(rest[len(name) :], verb):
        _rebuild(verb, name, rest[len(name) :])


def _mirrors(nodes: list[Node], verb: Node) -> bool:
    """Whether they are a plain object, or a phrase with the verb's own preposition, as in the first clause."""
    if not nodes or nodes[-1].tag not in {"NN", "NNS", "NNP", "CD"}:
        return False
    if nodes[0].tag == "IN":
        is_plain = all(node.tag in _OBJECT_TAGS or node.tag in NAME_TAGS for node in nodes[1:])
        return is_plain and nodes[0].form == verb.form_after
    return verb.child("dobj") is not None and all(node.tag in _OBJECT_TAGS for node in nodes)


def _rebuild(verb: Node, name: list[Node], object_: list[Node]) -> None:
    tree, head = verb.tree, object_[-1]
    tree.reattach(head, verb, "gapped")
    tree.reattach(name[-1], head, "nsubj")
    for node in name[:-1]:
        tree.reattach(node, name[-1], "compound")
    for node in object_[:-1]:
        tree.reattach(node, head, "case" if node.tag == "IN" else "compound")
