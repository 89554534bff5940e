"""A document's triples, as the tests of `discourse/` compare them."""

from hybrid_openie import Pipeline

EXTRACTORS = ["auto", "depoe", "reverb", "textrunner", "hnn4ort"]


def reasons(text, method="depoe", as_sentence=False):
    """Each triple as "subject | relation | object", with its (kind, text) reasons for not being asserted."""
    pipeline = Pipeline(method, min_confidence=0)
    results = pipeline.extract_sentences([text]) if as_sentence else pipeline.extract(text)
    assert not [result.error for result in results if result.error]
    return {
        f"{e.subject} | {e.relation} | {e.object}": [(reason.kind, reason.text) for reason in e.context]
        for result in results
        for e in result.extractions
    }


def asserted(text, method="depoe", as_sentence=False):
    return [triple for triple, why in reasons(text, method, as_sentence).items() if not why]
