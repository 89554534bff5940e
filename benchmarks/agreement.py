"""How well the models agree with the teacher: `make accuracy DATA=DIR`."""

from collections.abc import Callable
from pathlib import Path

import spacy
import typer
from hybrid_openie.syntax.chunks import chunks_from_tree
from hybrid_openie.syntax.networks import shipped_models
from hybrid_openie.syntax.sentence import Sentence
from hybrid_openie.syntax.spacy_models import as_one_sentence
from hybrid_openie.training.sources import read_parses
from spacy.tokens import Doc


def report(name: str, sentences: list[Sentence], records: list[dict]) -> None:
    def share(same: list[bool]) -> str:
        return f"{100 * sum(same) / len(same):.1f}"

    pairs = list(zip(sentences, records))
    line = f"{name:24} tags {share([a == b for s, r in pairs for a, b in zip(s.tags, r['tags'])])}"
    if sentences[0].heads:
        arcs = (pair for s, r in pairs for pair in zip(zip(s.heads, s.deps), zip(r["heads"], r["deps"])))
        line += f"  labelled attachment {share([ours == theirs for ours, theirs in arcs if theirs[1] != 'punct'])}"
    else:
        chunks = (zip(s.chunks, chunks_from_tree(r["tags"], r["heads"], r["deps"])) for s, r in pairs)
        line += f"  chunk labels {share([a == b for row in chunks for a, b in row])}"
    print(line)


def main(data: Path = typer.Option(...), baseline: str = "en_core_web_sm") -> None:
    records, models = list(read_parses(data / "parsed/carb-dev.jsonl.gz")), shipped_models()

    def given_tokens(case: Callable[[str], str]) -> list[Sentence]:
        return [models.from_words([case(word) for word in record["words"]]) for record in records]

    for name, case in [("", str), (", lower case", str.lower), (", capitals", str.upper)]:
        for model, analyse in [("parser", models.parse), ("tagger", models.tag)]:
            analyse(sentences := given_tokens(case))
            report(model + name, sentences, records)
    nlp, sentences = spacy.load(baseline), given_tokens(str)
    spaces = ([space == "1" for space in record["spaces"]] for record in records)
    docs = (as_one_sentence(Doc(nlp.vocab, r["words"], s)) for r, s in zip(records, spaces))
    for sentence, doc in zip(sentences, nlp.pipe(docs)):
        sentence.tags, sentence.heads, sentence.deps = zip(*[(t.tag_, t.head.i, t.dep_) for t in doc])
    report("en_core_web_sm", sentences, records)


if __name__ == "__main__":
    typer.run(main)
