"""Results written by hand, so that a test of the graph does not depend on what the extractors find."""

import re

import orjson
from hybrid_openie.corpus.results import FiledResult
from hybrid_openie.routers import Extraction, Mention, Resolved, Spans

_MENTION = re.compile(r"\[([^|\]]+)(?:\|([^|\]]*))?(?:\|([A-Z]+))?\]")


def _spans(phrase, text, offset):
    places = [(text.find(word), len(word)) for word in phrase.split()]
    return [(offset + start, offset + start + size) for start, size in places if start >= 0]


def _extraction(triple, text, offset):
    phrases = [_MENTION.sub(r"\1", phrase).strip() for phrase in triple.lstrip("?").split(" / ")] + [""]
    resolved = [_MENTION.sub(lambda m: m[2] or m[1], phrase).strip() for phrase in triple.lstrip("?").split(" / ")] + [
        ""
    ]
    spans = Spans(*(_spans(phrase, text, offset) for phrase in phrases[:3]), [])
    changed = Resolved(*resolved[:3], []) if resolved != phrases else None
    return Extraction(*phrases[:3], [], spans, False, 0.6, "depoe", False, triple[0] != "?", [], changed)


def document(name, *sentences, source="docs.jsonl", title=None):
    """A sentence is "subject / relation / object", or a text and then such triples. "?" opens an unasserted one.

    "[She|Ines Varga|PERSON]" is a mention; its entity and its type may be left out.
    """
    results, offset = [], 0
    for sentence in sentences or [("",)]:
        marked, *triples = (
            (sentence.lstrip("?").replace(" / ", " ") + ".", sentence) if isinstance(sentence, str) else sentence
        )
        text, mentions = _MENTION.sub(r"\1", marked), []
        for found in _MENTION.finditer(marked):
            start = offset + len(_MENTION.sub(r"\1", marked[: found.start()]))
            mentions.append(Mention(start, start + len(found[1]), found[2] or found[1], found[3], None))
        extractions = [_extraction(triple, text, offset) for triple in triples]
        results.append(
            FiledResult(name, offset, offset + len(text), text, [], extractions, source, title, mentions=mentions)
        )
        offset, title = offset + len(text) + 1, None
    return results


def save(path, *documents):
    with open(path, "wb") as file:
        file.writelines(orjson.dumps(result) + b"\n" for results in documents for result in results)
    return path
