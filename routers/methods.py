"""The methods by name: which extractors each uses, and how it routes between them."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from ..extractors.depoe import DepOE
from ..extractors.extraction import Shape
from ..extractors.hnn4ort.extractor import Hnn4ort
from ..extractors.hnn4ort.tagging import PairTagger
from ..extractors.shallow.reverb import ReVerb
from ..extractors.shallow.textrunner import TextRunner
from .cascade import DEFAULT_THRESHOLD, Cascade
from .paper import ConfidenceRouter, LengthRouter, Router, SingleRouter

Method = Literal["auto", "reverb", "textrunner", "depoe", "rv-doe-sl", "rv-doe-c", "tr-doe-sl", "tr-doe-c", "hnn4ort"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_METHOD: Method = "auto"


@dataclass(frozen=True)
class Hybrid:
    shallow: type[ReVerb | TextRunner]
    router: type[LengthRouter | ConfidenceRouter]
    threshold: float
    """The default, which `hybrid-openie tune` recommends on CaRB's and BenchIE's development sets."""


HYBRIDS: dict[Method, Hybrid] = {
    "rv-doe-sl": Hybrid(ReVerb, LengthRouter, 10),
    "tr-doe-sl": Hybrid(TextRunner, LengthRouter, 10),
    "rv-doe-c": Hybrid(ReVerb, ConfidenceRouter, 0.95),
    "tr-doe-c": Hybrid(TextRunner, ConfidenceRouter, 0.9),
}
DEFAULT_THRESHOLDS: dict[Method, float] = {"auto": DEFAULT_THRESHOLD}
DEFAULT_THRESHOLDS.update((method, hybrid.threshold) for method, hybrid in HYBRIDS.items())


def counts_words(method: Method) -> bool:
    """Whether a method's threshold is a number of words. The others' are from 0 to 1."""
    return method in HYBRIDS and HYBRIDS[method].router is LengthRouter


def checked_threshold(method: Method, threshold: float | None) -> float | None:
    """The threshold that a method will use. Raises ValueError for one that it cannot."""
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; use one of {', '.join(METHODS)}")
    if threshold is None:
        return DEFAULT_THRESHOLDS.get(method)
    if method not in DEFAULT_THRESHOLDS:
        raise ValueError(f"{method} has no threshold; the methods with one are {', '.join(DEFAULT_THRESHOLDS)}")
    if not counts_words(method):
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold of {method} is a confidence from 0 to 1")
        return threshold
    if not (0 <= threshold <= 1_000_000 and threshold == math.floor(threshold)):
        raise ValueError(f"the threshold of {method} is a whole number of words, from 0 to 1,000,000")
    return int(threshold)


def build_router(
    method: Method,
    threshold: float,
    shape: Shape,
    max_expansion: int,
    *,
    spacy_model: str | None,
    large_model: str | None,
    tagger: PairTagger | None,
) -> Router:
    given = shape, max_expansion
    if method == "hnn4ort":
        return SingleRouter(Hnn4ort(*given, tagger=tagger))
    if method == "auto" and not spacy_model:  # which leaves only one parser to choose
        return Cascade(TextRunner(*given), DepOE(*given), threshold, large_model)
    if hybrid := HYBRIDS.get(method):
        return hybrid.router(hybrid.shallow(*given), DepOE(*given), threshold)
    return SingleRouter({"reverb": ReVerb, "textrunner": TextRunner}.get(method, DepOE)(*given))
