"""Text that no model was trained on."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

from hybrid_openie.training.sources import genre_sentences, is_held_out, raw_lines, sentences_of

KINDS = {
    "news": ["ntrex_news"],
    "encyclopedia": ["wikipedia_schools2007"],
    "science": ["elsevier_oa_stm", "openstax_biology_economics_history"],
}


def _shuffled(texts: dict[str, None]) -> list[str]:
    return random.Random(0).sample(list(texts), len(texts))


@cache
def held_out(data: Path, most: int | None = None) -> dict[str, list[str]]:
    """Distinct sentences of `raw/` by kind, shuffled. With `most`, only so much is split as gives that many."""
    kind_of = {source: kind for kind, sources in KINDS.items() for source in sources}
    lines = [(source, line) for source, line in raw_lines(data) if source in kind_of]
    found: dict[str, dict[str, None]] = {kind: {} for kind in KINDS}
    for source, line in random.Random(0).sample(lines, len(lines)):
        texts = found[kind_of[source]]
        if most is None or len(texts) < most:
            texts.update({sentence: None for sentence in sentences_of(source, line) if is_held_out(source, sentence)})
    return {kind: _shuffled(texts)[:most] for kind, texts in found.items()}


def held_out_genres(data: Path, most: int) -> dict[str, list[str]]:
    """Distinct sentences of each of `genres/`, shuffled."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for genre, sentence, is_kept in genre_sentences(data):
        if is_kept:
            found[genre][sentence] = None
    return {genre: _shuffled(texts)[:most] for genre, texts in found.items()}
