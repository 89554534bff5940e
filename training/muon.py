"""Muon (Jordan et al., 2024), in 32-bit floats: torch's own works in bfloat16, which most CPUs must emulate."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.optim import Optimizer

_MOMENTUM = 0.9


def orthogonalized(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought near 1, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Muon(Optimizer):
    """For matrices. Its steps are scaled to be as large as AdamW's, so that the two take like rates."""

    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float = 0.02) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                step = orthogonalized(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["decay"])
                matrix.sub_(step, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
