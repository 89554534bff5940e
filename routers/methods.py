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
from .learned import LearnedRouter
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
    "rv-doe-sl": Hybrid(ReVerb, LengthRouter, 11),
    "tr-doe-sl": Hybrid(TextRunner, LengthRouter, 11),
    "rv-doe-c": Hybrid(ReVerb, ConfidenceRouter, 0.8),
    "tr-doe-c": Hybrid(TextRunner, ConfidenceRouter, 0.8),
}


def checked_threshold(method: Method, threshold: float | None) -> float | None:
    """The threshold that a method will use. Raises ValueError for one that it cannot."""
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; use one of {', '.join(METHODS)}")
    hybrid = HYBRIDS.get(method)
    if threshold is None:
        return hybrid and hybrid.threshold
    if hybrid is None:
        raise ValueError(f"{method} has no threshold; the methods with one are {', '.join(HYBRIDS)}")
    if hybrid.router is ConfidenceRouter:
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold of {method} is a confidence from 0 to 1")
        return threshold
    if not (0 <= threshold <= 1_000_000 and threshold == math.floor(threshold)):
        raise ValueError(f"the threshold of {method} is a whole number of words, from 0 to 1,000,000")
    return int(threshold)


def build_router(
    method: Method, threshold: float | None, shape: Shape, max_expansion: int, tagger: PairTagger | None
) -> Router:
    if method == "hnn4ort":
        return SingleRouter(Hnn4ort(shape, max_expansion, tagger=tagger))
    if method == "auto":
        return LearnedRouter(TextRunner(shape, max_expansion), DepOE(shape, max_expansion))
    if hybrid := HYBRIDS.get(method):
        return hybrid.router(hybrid.shallow(shape, max_expansion), DepOE(shape, max_expansion), threshold or 0)
    return SingleRouter({"reverb": ReVerb, "textrunner": TextRunner, "depoe": DepOE}[method](shape, max_expansion))
