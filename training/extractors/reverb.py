"""Counts ReVerb's long relations: `python -m hybrid_openie.training.extractors.reverb --data DIR`."""

from collections import defaultdict
from pathlib import Path

import typer

from ...extractors.shallow.chunked import NOUN, Chunked
from ...extractors.shallow.reverb import LEXICON, normal_form, relation_matches
from ...syntax.networks import shipped_models
from ...syntax.tables import write_lines
from ..syntax.tokens import training_sentences

_CHUNK = 5000


def main(
    data: Path = typer.Option(...),
    least_pairs: int = typer.Option(10, help="Distinct pairs of arguments that a relation needs."),
) -> None:
    models, texts, pairs = shipped_models(), training_sentences(data), defaultdict(set)
    for offset in range(0, len(texts), _CHUNK):
        sentences = [models.tokenize(text) for text in texts[offset : offset + _CHUNK]]
        models.tag(sentences)
        for chunked in map(Chunked, sentences):
            for start, end, longest in relation_matches(chunked):
                if longest > end and start and (object_ := NOUN.match(chunked.codes, longest)):
                    pairs[normal_form(chunked, start, longest)].add(
                        (chunked.forms[start - 1], chunked.forms[object_.end() - 1])
                    )
    common = sorted(relation for relation, seen in pairs.items() if len(seen) >= least_pairs)
    write_lines(LEXICON, common)


if __name__ == "__main__":
    typer.run(main)
