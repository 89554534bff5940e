"""The training loop that every network shares."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def fit(
    network: nn.Module,
    loss: Callable[[Batch], Tensor],
    batches: Iterable[Batch],
    rate: float,
    *,
    seconds: float = float("inf"),
    steps: float = float("inf"),
    decay: float = 0.02,
) -> int:
    """AdamW, warming up and then falling to zero as the time or the steps run out. Returns the steps taken."""
    optimizer = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    network.train()
    began, step = time.monotonic(), 0
    for step, batch in enumerate(batches):
        progress = max((time.monotonic() - began) / seconds, step / steps)
        if progress >= 1:
            break
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1 - progress)
        optimizer.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
    network.eval()
    return step
