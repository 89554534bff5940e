"""No phrase has part of a number, a sum or a name, and none has a footnote's mark."""

import random
import re

import pytest
from hybrid_openie import Pipeline
from hybrid_openie.discourse.sections import split
from parses import spelled

EXTRACTORS = ["depoe", "reverb", "textrunner", "hnn4ort"]
# Written on the text, apart from the product's own patterns over tokens.
WHOLE = re.compile(
    r"""(?:\(\$[\d.,]+\) | \$\([\d.,]+\) | (?:[A-Z]{0,3}[$£€]\ ?)?\b\d+(?:[.,]\d+)*) \ (?:m|b|tr)illion\b
    | [A-Z]{0,3}[$£€]\ ?\d+(?:[.,]\d+)*(?:bn|[mkMB])?\b | \b\d+(?:\.\d+)?% | \b\d+(?:[.,]\d+)+\b
    | \b[A-Z][a-z]+\ (?:[A-Z]\.\ )+[A-Z][a-z]+ | \b[A-Z][a-z]+,?\ (?:Inc|Ltd|Jr)\b | \b[A-Z][a-z]+\ et\ al\b
    | \b(?:No|Fig|ch|Art|vol)\.\ \d+""",
    re.VERBOSE,
)
AMOUNTS = "£610m|$1.2bn|US$5 million|($0.7) million|$(3.4) million|€ 77 million|RMB21,520 million|12.5%|3 1/2|5-10%|$5-10M|two hundred and ten".split(
    "|"
)
NAMES = "Walter P. King|R. B. Okafor|Lindqvist et al.|Norvik, Inc.|Tessel Inc. Brazil|Oswin Reyl Jr.|Charles I|Fig. 2|ch. 9|Plant No. 5|Norvik v. Haldane".split(
    "|"
)
FRAMES = [
    "{name} reported {amount} in May.",
    "Sales rose to {amount} under {name} last year.",
    "The loss was {amount}, according to {name} and the bank.",
    "{name}, which paid {amount} for the mill, sold it.",
    "The board of {name} approved a rise of {amount} and a new plan.",
    "Did {name} lose {amount} or more?",
]


def parted(result, wholes):
    """The wholes, as spans of the sentence, that a phrase starts or ends within."""
    phrases = [
        p for e in result.extractions for p in (e.spans.subject, e.spans.relation, e.spans.object, *e.spans.arguments)
    ]
    bounds = {bound - result.start for spans in phrases for span in spans for bound in span}
    return [result.text[start:end] for start, end in wholes if not bounds.isdisjoint(range(start + 1, end))]


@pytest.mark.parametrize("shape", ["triples", "clauses"])
@pytest.mark.parametrize("method", EXTRACTORS)
def test_no_phrase_has_part_of_a_whole(method, shape):
    chance, pipeline, found = random.Random(0), Pipeline(method, shape=shape, min_confidence=0), 0
    for _ in range(150):
        name, amount = chance.choice(NAMES), chance.choice(AMOUNTS)
        text = chance.choice(FRAMES).format(name=name, amount=amount)
        (result,) = pipeline.extract(text)
        assert not parted(result, [(text.index(w), text.index(w) + len(w)) for w in (name, amount)]), text
        found += any(amount in triple for triple in spelled(result.extractions))
    assert found > 75


@pytest.mark.parametrize("method", ["auto", "reverb"])
def test_nor_in_running_text(genres, method):
    sentences = [item.text for text in genres for item in split(text) if WHOLE.search(item.text)]
    results = Pipeline(method, min_confidence=0).extract_sentences(sentences)
    assert len(results) > 2000
    assert [w for r in results for w in parted(r, [match.span() for match in WHOLE.finditer(r.text)])] == []


@pytest.mark.parametrize("method", EXTRACTORS)
@pytest.mark.parametrize(
    ("text", "triple"),
    [
        ("Profits rose to £610m.", "Profits | rose to | £610m"),
        ("Net income was ($2.1) million.", "Net income | was | ($2.1) million"),
        ("Lindqvist et al. [7] proposed a decoder.", "Lindqvist et al. | proposed | a decoder"),
        ("Beavers build lodges.1", "Beavers | build | lodges"),
        ("The **new** law bans _all_ knives.", "The new law | bans | all knives"),
        ("A well-\nknown firm ap-\nproved the new bud\xad\nget.", "A well-known firm | approved | the new budget"),
        ("The dose was >=5 mg.", "The dose | was | >=5 mg"),
        ("Tessel Inc. Brazil grows coffee.", "Tessel Inc. Brazil | grows | coffee"),
    ],
)
def test_every_extractor_reads_through_marks(method, text, triple):
    (result,) = Pipeline(method, min_confidence=0).extract(text)
    assert spelled(result.extractions) == [triple]


def test_spans_go_around_a_mark_and_over_a_line_end():
    (result,) = Pipeline().extract("The *town* council ap-\nproved it.")
    spans = result.extractions[0].spans
    assert (spans.subject, spans.relation) == ([(0, 3), (5, 9), (11, 18)], [(19, 29)])
