"""A torch network behind the same interface as the shipped one, for ablations and comparisons."""

from typing import Any

import torch

from ...extractors.hnn4ort.network import NetworkTagger
from .network import Hnn4ortNetwork


def eager_tagger(network: Hnn4ortNetwork, words: list[str]) -> NetworkTagger:
    @torch.inference_mode()
    def run(words: Any, tags: Any, sentences: Any, roles: Any) -> tuple[Any, Any]:
        scores = network(*map(torch.from_numpy, (words[:, sentences], tags[:, sentences], roles)))
        return scores.numpy(), network.transitions.detach().numpy()

    return NetworkTagger(run, {word: index for index, word in enumerate(words)})
