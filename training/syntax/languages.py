"""Makes the table that tells English from other languages: `python -m hybrid_openie.training.syntax.languages`."""

import gzip
import json
import math
from collections import Counter

from wordfreq import get_frequency_dict

from ...syntax.language import ENDING, FREQUENCIES

# Those that wordfreq has in the Latin script. Any other script gives itself away.
LANGUAGES = {
    "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "es": "Spanish", "fi": "Finnish",
    "fil": "Filipino", "fr": "French", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian",
    "lt": "Lithuanian", "lv": "Latvian", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovene", "sv": "Swedish", "tr": "Turkish",
    "vi": "Vietnamese",
}  # fmt: skip
_ENGLISH_WORDS, _FOREIGN_WORDS, _WORDS_FOR_ENDINGS = 40_000, 4000, 60_000
_PLAINLY_ENGLISH = 0.8
_LEAST_ENDING_COUNT = 12


def _zipf(code: str) -> dict[str, float]:
    """The logarithm of each word's count in a billion words, commonest first."""
    frequencies = get_frequency_dict(code)
    return {word: math.log10(frequencies[word]) + 9 for word in frequencies if word.isalpha()}


def _endings(words: dict[str, float], skipped: int) -> dict[str, float]:
    """The same for the endings of the words that are too rare to be listed."""
    counts = Counter(word[-ENDING:] for word in list(words)[skipped:_WORDS_FOR_ENDINGS] if len(word) > ENDING)
    total = counts.total()
    return {"-" + end: math.log10(n / total) + 9 for end, n in counts.items() if n >= _LEAST_ENDING_COUNT}


def _grouped(values: dict[str, float]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for word in sorted(values):
        groups.setdefault(f"{values[word]:.1f}", []).append(word)
    return {value: " ".join(words) for value, words in groups.items()}


def main() -> None:
    english = _zipf("en")
    listed = dict(list(english.items())[:_ENGLISH_WORDS])
    plain, tables = set(list(listed)[:_FOREIGN_WORDS]), {}
    for code, name in LANGUAGES.items():
        words = _zipf(code)
        plain = {word for word in plain if english[word] - words.get(word, 0) >= _PLAINLY_ENGLISH}
        common = dict(list(words.items())[:_FOREIGN_WORDS])
        tables[name] = _grouped(common | _endings(words, _FOREIGN_WORDS))
    tables["English"] = _grouped(listed | _endings(english, _FOREIGN_WORDS))
    stored = {"plain": " ".join(sorted(plain)), "languages": tables}
    FREQUENCIES.write_bytes(gzip.compress(json.dumps(stored, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    main()
