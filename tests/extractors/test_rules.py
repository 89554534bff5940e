"""Every rule's docstring examples, with the rule on and with it off."""

import inspect
import re
from typing import NamedTuple

import pytest
from hybrid_openie.extractors.confidence import load_model
from hybrid_openie.extractors.depoe import DepOE
from hybrid_openie.extractors.hnn4ort.extractor import Hnn4ort
from hybrid_openie.extractors.rules import Rules
from hybrid_openie.extractors.shallow.reverb import ReVerb
from hybrid_openie.extractors.shallow.textrunner import TextRunner
from hybrid_openie.syntax.networks import shipped_models
from parses import parse

EXTRACTORS = {kind.name: kind for kind in (DepOE, ReVerb, TextRunner, Hnn4ort)}
RULES = [
    pytest.param(rules, rule, id=f"{rule.__module__.rsplit('.', 1)[1]}.{rule.__name__}")
    for rules in Rules.lists
    for rule in rules.all
]


def examples(rule):
    sentence = None
    for line in (inspect.getdoc(rule) or "").splitlines():
        text, arrow, result = map(str.strip, line.partition("->"))
        sentence = text or sentence
        if arrow:
            yield sentence, " ".join(result.split())


def extracted(rules, text):
    extractor, models = EXTRACTORS[rules.method](rules.shape), shipped_models()
    if re.match(r"\S+/[A-Z]+/", text):
        sentence = parse(text)
    else:
        (models.parse if extractor.needs_parse else models.tag)([sentence := models.tokenize(text)])
    found = []
    for e in extractor.extract_all([sentence])[0]:
        triple = " | ".join(filter(None, [e.subject, e.relation, e.object, *e.arguments]))
        found += [f"{triple} [{reason.kind}]" for reason in e.context] or [triple]
    return found


def failures(rules, rule):
    return [
        (text, result, found)
        for text, result in examples(rule)
        if (result.removeprefix("never ") in (found := extracted(rules, text))) == result.startswith("never ")
    ]


@pytest.mark.parametrize(("rules", "rule"), RULES)
def test_a_rules_examples_hold(rules, rule):
    assert list(examples(rule)), "a rule needs an example in its docstring"
    assert failures(rules, rule) == []


@pytest.mark.parametrize(("rules", "rule"), RULES)
def test_an_example_fails_without_its_rule(rules, rule, monkeypatch):
    monkeypatch.setattr(rules, "all", [other for other in rules.all if other is not rule])
    monkeypatch.setattr(
        rules, "on", {on: [other for other in found if other is not rule] for on, found in rules.on.items()}
    )
    assert failures(rules, rule)


def test_weights_for_other_features_are_refused():
    class ObjectFeatures(NamedTuple):
        colour: str

    with pytest.raises(ValueError, match=r"ObjectFeatures\.colour"):
        load_model("depoe-ranker", ObjectFeatures)


@pytest.mark.parametrize("kind", [DepOE, ReVerb])
def test_an_argument_keeps_its_head_and_entity(kind):
    sentence = parse("Ada/NNP/compound/1/PERSON King/NNP/nsubj/2/+ wrote/VBD/ROOT/2 long/JJ/amod/4 notes/NNS/dobj/2")
    (draft,) = kind().draft(sentence)
    assert (draft.subject.head, draft.subject.entity, draft.object.head, draft.object.entity) == (1, "PERSON", 4, "")
