"""Run the four trained networks, whose weights lie beside this file."""

from functools import cache
from importlib import resources
from typing import Any

import numpy as np

from fritillus_host.messages.errors import Problem
from fritillus_host.photos.pixels import Array


@cache
def _session(name: str) -> Any:
    try:
        import onnxruntime
    except ImportError as error:
        raise Problem(
            "This laptop cannot read D4 from a photo, as it lacks ONNX Runtime. "
            "Enter the dice by hand."
        ) from error
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the laptop is also logging the other tables
    weights = resources.files("fritillus_host.d4").joinpath(f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def run(name: str, images: Array) -> Array:
    """A network's answers for a stack of pictures, as (count, 3, height, width)."""
    return np.asarray(_session(name).run(None, {"images": images.astype(np.float32)})[0])
