"""The scorers of references, and floors on the development sets."""

from hybrid_openie.evaluation.references import Tally, read_documents, score_gap, score_names, score_pronouns
from hybrid_openie.routers import Mention, Pipeline

TEXT = "Ada's son met Bob Lind. He thanked her. It rained. Lind left."
ADA, SON, BOB, HE, HER, IT, LIND = (0, 3), (0, 9), (14, 22), (24, 26), (35, 38), (40, 42), (51, 55)


def mention(span, entity, refers_to=None):
    return Mention(*span, entity, None, refers_to)


def test_a_link_is_right_by_the_gold_mention_that_it_overlaps_best():
    document = {"text": TEXT, "clusters": [[ADA, HER], [SON, HE], [BOB, LIND]]}
    links = [mention(HE, "Ada", ADA), mention(HER, "Ada", ADA), mention(IT, "Bob", BOB), mention(LIND, "Bob", BOB)]
    assert score_pronouns(document, links) == Tally(right=1, made=3, wanted=2)


def test_names_count_in_pairs():
    document = {"text": TEXT, "entities": [{"type": "PER", "mentions": m} for m in ([ADA], [BOB, LIND])]}
    assert score_names(document, [mention(span, "Bob Lind") for span in (ADA, BOB, LIND)]) == Tally(1, 3, 1)
    assert score_names(document, [mention(BOB, "Bob Lind"), mention(LIND, "Lind")]) == Tally(0, 0, 1)
    parts = [mention((14, 17), "Bob Lind"), mention(LIND, "Bob Lind")]
    assert [score_names(document, parts, least_overlap=least).right for least in (0, 0.5)] == [1, 0]


def test_gap_asks_about_each_of_two_names():
    document = {"pronoun": list(HER), "a": ADA, "b": BOB, "a_coref": True, "b_coref": False}
    names = [mention(ADA, "Ada"), mention(BOB, "Bob")]
    answers = [score_gap(document, [*names, mention(HER, entity)]) for entity in ("Ada", "Bob", "Eve")]
    assert answers == [Tally(1, 1, 1), Tally(0, 1, 1), Tally(0, 0, 1)]


def scored(score, documents):
    pipeline, tally = Pipeline(), Tally()
    for document in documents:
        results = pipeline.extract(document["text"], title=document.get("title"))
        tally += score(document, [own for result in results for own in result.mentions])
    return tally


def test_the_floor_of_pronouns(data):
    tally = scored(score_pronouns, read_documents(data / "references/dev/ontogum.jsonl.gz"))
    assert tally.precision >= 0.86
    assert tally.recall >= 0.44


def test_the_floor_of_names(data):
    tally = scored(score_names, read_documents(data / "references/dev/redocred.jsonl.gz"))
    assert tally.precision >= 0.77
    assert tally.recall >= 0.48
