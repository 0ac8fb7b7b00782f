"""The reader's layers in PyTorch, with a change of low rank to be learned for each dense one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn import functional

from edward.models.catalogue import READER

HEADS = 12


class Frozen(torch.autograd.Function):
    """A product with fixed weights, in 8 bits both ways, which takes half the time."""

    @staticmethod
    def packed(weights: torch.Tensor):
        scales, zeros = weights.abs().amax(1) / 63, torch.zeros(len(weights), dtype=torch.long)
        held = torch.quantize_per_channel(weights.contiguous(), scales, zeros, 0, torch.qint8)
        return torch.ops.quantized.linear_prepack(held, None)

    @staticmethod
    def product(given: torch.Tensor, weights) -> torch.Tensor:
        peaks = torch.maximum(given.amax(1, keepdim=True), -given.amin(1, keepdim=True)).clamp_min_(1e-20)
        return torch.ops.quantized.linear_dynamic(given / peaks, weights, False).mul_(peaks)

    @staticmethod
    def forward(context, given, weights, transposed):
        context.transposed = transposed
        return Frozen.product(given, weights)

    @staticmethod
    def backward(context, gradient):
        return Frozen.product(gradient, context.transposed), None, None


class Layers:
    """Some of RoBERTa's layers, on several texts laid end to end."""

    def __init__(self, used: range, tuned: range, rank: int) -> None:
        torch.backends.quantized.engine = "onednn"
        checkpoint = hf_hub_download(READER.repository, "model.safetensors", revision=READER.revision)
        self.fixed = {name.removeprefix("roberta."): each for name, each in load_file(checkpoint).items()}
        self._used, self._packed, self.changes = used, {}, {}
        for name, weights in self.fixed.items():
            if (
                name.startswith("encoder.")
                and weights.ndim == 2
                and (layer := int(name.split(".")[2])) in used
            ):
                self._packed[name] = Frozen.packed(weights), Frozen.packed(weights.T)
                if layer in tuned:
                    rows, columns = weights.shape
                    self.changes[f"{name}.up"] = torch.zeros(rows, rank)
                    self.changes[f"{name}.down"] = torch.randn(rank, columns) / columns**0.5
        for each in self.changes.values():
            each.requires_grad_()

    def embedded(self, texts: Sequence[list[int]]) -> torch.Tensor:
        fixed, places = self.fixed, [at + 2 for ids in texts for at in range(len(ids))]
        states = fixed["embeddings.word_embeddings.weight"][[id for ids in texts for id in ids]]
        states += fixed["embeddings.position_embeddings.weight"][places]
        return self._normalized(states + fixed["embeddings.token_type_embeddings.weight"][0], "embeddings")

    def run(self, states: torch.Tensor, sizes: Sequence[int]) -> torch.Tensor:
        for name in (f"encoder.layer.{layer}" for layer in self._used):
            parts = (
                self._dense(states, f"{name}.attention.self.{part}").unflatten(1, (HEADS, -1)).split(sizes)
                for part in ("query", "key", "value")
            )
            attended = [
                functional.scaled_dot_product_attention(*(part.transpose(0, 1)[None] for part in text))[0]
                for text in zip(*parts, strict=True)
            ]
            attended = torch.cat([each.transpose(0, 1).flatten(1) for each in attended])
            states = states + self._dense(attended, f"{name}.attention.output.dense")
            states = self._normalized(states, f"{name}.attention.output")
            wide = functional.gelu(self._dense(states, f"{name}.intermediate.dense"))
            states = self._normalized(states + self._dense(wide, f"{name}.output.dense"), f"{name}.output")
        return states

    def _dense(self, given: torch.Tensor, name: str) -> torch.Tensor:
        found = Frozen.apply(given, *self._packed[f"{name}.weight"]).add_(self.fixed[f"{name}.bias"])
        if f"{name}.weight.up" in self.changes:
            found.addmm_(given @ self.changes[f"{name}.weight.down"].T, self.changes[f"{name}.weight.up"].T)
        return found

    def _normalized(self, given: torch.Tensor, name: str) -> torch.Tensor:
        gain, bias = (self.fixed[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(given, gain.shape, gain, bias)


def save(tensors: Mapping[str, torch.Tensor], file: Path) -> None:
    np.savez_compressed(file, **{name: each.detach().half() for name, each in tensors.items()})
