"""The training loop that every network shares."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

Batch = TypeVar("Batch")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def multiplies_halves() -> bool:
    """Whether the processor multiplies 16-bit floats in hardware, which trains two to four times as fast."""
    return DEVICE == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def half_precision(is_wanted: bool = True) -> torch.autocast:
    return torch.autocast("cpu", enabled=is_wanted and multiplies_halves())


def adam(parameters: Iterable[Tensor], rate: float, decay: float = 0.02) -> Optimizer:
    return AdamW(parameters, rate, betas=(0.9, 0.98), weight_decay=decay, fused=True)


def descend(
    network: nn.Module,
    loss: Callable[[Batch], Tensor],
    batches: Iterable[Batch],
    optimizers: Sequence[Optimizer],
    *,
    seconds: float = float("inf"),
    steps: float = float("inf"),
    after_step: Callable[[int], None] = lambda taken: None,
) -> int:
    """Every rate warms up, then falls to zero as the time or the steps run out. Returns the steps taken."""
    rates = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    began, step = time.monotonic(), 0
    for step, batch in enumerate(batches):
        progress = max((time.monotonic() - began) / seconds, step / steps)
        if progress >= 1:
            break
        for group, rate in rates:
            group["lr"] = rate * min((step + 1) / 100, 1 - progress)
        network.train().zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
        after_step(step + 1)
    network.eval()
    return step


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
    """`descend`, with AdamW for every weight."""
    return descend(network, loss, batches, [adam(network.parameters(), rate, decay)], seconds=seconds, steps=steps)
