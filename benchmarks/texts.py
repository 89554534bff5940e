"""Text that no model was trained on."""

import random
from functools import cache
from pathlib import Path

from hybrid_openie.training.sources import is_held_out
from hybrid_openie.training.syntax.tokens import raw_sentences

GENRES = {
    "news": ["ntrex_news"],
    "encyclopedia": ["wikipedia_schools2007"],
    "science": ["elsevier_oa_stm", "openstax_biology_economics_history"],
}


@cache
def held_out(data: Path) -> dict[str, list[str]]:
    """Distinct sentences by genre, shuffled."""
    genre_of = {source: genre for genre, sources in GENRES.items() for source in sources}
    found: dict[str, dict[str, None]] = {genre: {} for genre in GENRES}
    for source, sentence in raw_sentences(data):
        if source in genre_of and is_held_out(source, sentence):
            found[genre_of[source]][sentence] = None
    return {genre: random.Random(0).sample(list(texts), len(texts)) for genre, texts in found.items()}
