"""The finder and the reader, what the reader is marked on, and their weights as numpy runs them."""

from pathlib import Path

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from fritillus_host.photos.networks import KIND, LONG, NOTHING, RIVAL


class Layer(nn.Module):
    """A convolution of the sort that its side stands for in `photos.networks`."""

    def __init__(self, before: int, after: int, side: int) -> None:
        super().__init__()
        margin, step = {3: (1, 1), 4: (1, 2)}.get(side, (0, 1))
        self.convolution = nn.Conv2d(before, after, side, step, margin, bias=False)
        self.norm = nn.BatchNorm2d(after)
        self.adds = side == 3

    def forward(self, features: Tensor) -> Tensor:
        found: Tensor = functional.relu(self.norm(self.convolution(features)), inplace=True)
        return features + found if self.adds else found


def finder() -> nn.Module:
    corrections = (Layer(32, 32, 3) for _ in range(3))
    return nn.Sequential(Layer(3, 16, 4), Layer(16, 32, 4), *corrections, nn.Conv2d(32, 4, 1))


def reader() -> nn.Module:
    return nn.Sequential(
        Layer(3, 32, 4),
        Layer(32, 32, 3),
        Layer(32, 48, 4),
        Layer(48, 48, 3),
        Layer(48, 64, 4),
        Layer(64, 64, 3),
        Layer(64, 96, 5),
        nn.Conv2d(96, RIVAL + 1, 1),
    )


def reader_loss(answer: Tensor, truth: Tensor) -> Tensor:
    answer, kind = answer.flatten(1), truth[:, 0].long()
    missed = functional.cross_entropy(answer[:, KIND], kind, reduction="none")
    astray = (answer[:, LONG + 1 :] - truth[:, 1:]).abs().sum(1)
    return missed + astray * (kind != NOTHING)


def save(net: nn.Module, file: Path) -> None:
    """Kernels and biases in turn, at half precision, with each norm folded into its layer."""
    arrays = []
    for layer in net.children():
        if isinstance(layer, Layer):
            layer = nn.utils.fuse_conv_bn_eval(layer.convolution, layer.norm)
        arrays += [layer.weight.permute(2, 3, 1, 0), layer.bias]
    np.savez(file, *(array.detach().half().contiguous().numpy() for array in arrays))
