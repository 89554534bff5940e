"""Labels text with the teacher: `python -m hybrid_openie.training.syntax.label TEXT OUTPUT.jsonl.gz`."""

import gzip
import json
from pathlib import Path

import spacy
import typer

from ...syntax.spacy_models import as_one_sentence
from ...syntax.splitter import split_sentences


def main(
    text: Path,
    output: Path,
    teacher: str = typer.Option("en_core_web_trf", help="An installed spaCy pipeline, or its folder."),
    lines: bool = typer.Option(False, help="Each line is one sentence."),
) -> None:
    nlp = spacy.load(teacher, exclude=["attribute_ruler", "lemmatizer"])
    content = text.read_text(encoding="utf-8-sig")
    sentences = content.splitlines() if lines else [content[start:end] for start, end in split_sentences(content)]
    docs = (as_one_sentence(nlp.make_doc(" ".join(sentence.split()))) for sentence in sentences if sentence.strip())
    with gzip.open(output, "xt", encoding="utf-8") as records:
        for doc in nlp.pipe(docs, batch_size=32):
            record = {
                "source": text.name.partition(".")[0],
                "words": [token.text for token in doc],
                "spaces": "".join(str(len(token.whitespace_)) for token in doc),
                "tags": [token.tag_ for token in doc],
                "heads": [token.head.i for token in doc],
                "deps": [token.dep_ for token in doc],
                "entities": [[entity.start, entity.end, entity.label_] for entity in doc.ents],
            }
            records.write(json.dumps(record, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    typer.run(main)
