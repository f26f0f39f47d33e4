"""A process as a node of PyTorch's graph. This is imported once a tensor requires a gradient."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import Array
from ._batch import Result

torch = importlib.import_module("torch")


class _Evaluation(torch.autograd.Function):  # type: ignore[misc, name-defined]
    """Holds each event's derivatives, which come with its value."""

    @staticmethod
    def forward(context: Any, result: Result, slopes: list[Array], *inputs: Array) -> Array:
        context.save_for_backward(*slopes)
        context.inputs = [(one.shape, one.device) for one in inputs]
        return result.values.clone()

    @staticmethod
    def backward(context: Any, weights: Array) -> tuple[Array, ...]:
        if torch.is_grad_enabled():
            raise RuntimeError("Amplane has no second derivatives, so create_graph must be False")
        gradients = []
        for slope, (shape, device) in zip(context.saved_tensors, context.inputs):
            weight = weights.reshape(weights.shape + (1,) * (slope.ndim - weights.ndim))
            parts = torch.where(weight == 0, 0.0, weight * slope)  # a masked event may be NaN
            gradients.append(
                (parts if parts.shape == shape else parts.sum()).reshape(shape).to(device)
            )
        return None, None, *gradients


def values_with_gradients(
    evaluate: Callable[..., Result], momenta: Array, inputs: dict[str, Array]
) -> Array:
    """`inputs` are the tensors that require a gradient, by the name of their parameter."""
    momenta = torch.as_tensor(momenta if torch.is_tensor(momenta) else np.array(momenta))
    with torch.no_grad():
        result = evaluate(
            momenta, gradient=list(inputs) or None, momentum_gradient=momenta.requires_grad
        )
    slopes = [result.gradient[..., k] for k in range(len(inputs))]
    tensors = list(inputs.values())
    if momenta.requires_grad:
        slopes.append(result.momentum_gradient)
        tensors.append(momenta)
    return _Evaluation.apply(result, slopes, *tensors)
