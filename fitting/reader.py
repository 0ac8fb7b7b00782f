"""Tunes the reader on diaries and chats: python -m fitting.reader CACHE

It writes edward/models/weights/reader.npz: a change of low rank to the dense layers, and a head that also
says which sentences are evidence. It needs PyTorch, and 20 minutes of one core. Ask's judge and the reading
of Facts must then be fitted again.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn import functional

from edward.models.catalogue import READER
from edward.models.encoder import Encoder
from fitting.ask_trials import Models, from_haystacks
from fitting.minds import MEMORIES, TUNED_ON
from fitting.reader_examples import Example, examples_of

RANK = 8
FIRST_TUNED_LAYER = 2
LAYERS, HEADS = 12, 12
BATCH = 12
RATE = 7e-4
HEAD_RATE = 1e-3
WARM_UP = 0.05


class Encoded(NamedTuple):
    ids: list[int]
    answers: list[tuple[int, int]] | None  # the first and last token of each
    sentences: list[tuple[int, int, bool]]


def encoded(encoder: Encoder, example: Example) -> Encoded:
    asked, (ids, spans) = encoder.ids(example.question), encoder.tokens(example.text)
    start, end = encoder.vocabulary.start, encoder.vocabulary.end
    head = [start, *asked, end, end]

    def tokens(first: int, last: int) -> tuple[int, int]:
        inside = [place for place, span in enumerate(spans) if span[1] > first and span[0] < last]
        return len(head) + inside[0], len(head) + inside[-1]

    answers = example.answers and [tokens(*place) for place in example.answers]
    return Encoded([*head, *ids, end], answers, [(*tokens(*at), is_it) for at, is_it in example.sentences])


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


class Network:
    """RoBERTa, on several texts laid end to end."""

    def __init__(self, checkpoint: str) -> None:
        self._fixed = {name.removeprefix("roberta."): each for name, each in load_file(checkpoint).items()}
        self._packed, self.changes = {}, {}
        for name, weights in self._fixed.items():
            if name.startswith("encoder.") and weights.ndim == 2:
                self._packed[name] = Frozen.packed(weights), Frozen.packed(weights.T)
                if int(name.split(".")[2]) >= FIRST_TUNED_LAYER:
                    rows, columns = weights.shape
                    self.changes[f"{name}.up"] = torch.zeros(rows, RANK)
                    self.changes[f"{name}.down"] = torch.randn(RANK, columns) / columns**0.5
        self.head = {
            name: torch.cat([self._fixed[name], torch.zeros_like(self._fixed[name][:1])])
            for name in ("qa_outputs.weight", "qa_outputs.bias")
        }
        for each in (self.changes | self.head).values():
            each.requires_grad_()

    def logits(self, texts: Sequence[list[int]]) -> Sequence[torch.Tensor]:
        sizes, fixed = [len(ids) for ids in texts], self._fixed
        states = fixed["embeddings.word_embeddings.weight"][[id for ids in texts for id in ids]]
        states += fixed["embeddings.position_embeddings.weight"][[at + 2 for n in sizes for at in range(n)]]
        states = self._normalized(states + fixed["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for name in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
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
        return functional.linear(states, *self.head.values()).split(sizes)

    def save(self, file: Path) -> None:
        np.savez(file, **{name: each.detach().half() for name, each in (self.changes | self.head).items()})

    def _dense(self, given: torch.Tensor, name: str) -> torch.Tensor:
        found = Frozen.apply(given, *self._packed[f"{name}.weight"]).add_(self._fixed[f"{name}.bias"])
        if f"{name}.weight.up" in self.changes:
            found.addmm_(given @ self.changes[f"{name}.weight.down"].T, self.changes[f"{name}.weight.up"].T)
        return found

    def _normalized(self, given: torch.Tensor, name: str) -> torch.Tensor:
        gain, bias = (self._fixed[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(given, gain.shape, gain, bias)


def losses(logits: torch.Tensor, example: Encoded) -> torch.Tensor:
    """Of the span and of the evidence. The first token stands for no answer."""
    span = evidence = torch.zeros(())
    if example.answers is not None:
        chances = logits[:, :2].log_softmax(0)
        each = [chances[first, 0] + chances[last, 1] for first, last in example.answers or [(0, 0)]]
        span = -torch.stack(each).logsumexp(0) / 2
    for first, last, is_evidence in example.sentences:
        told = logits[first : last + 1, 2].mean()
        evidence = evidence + functional.softplus(-told if is_evidence else told)
    return torch.stack([span, evidence / max(len(example.sentences), 1) ** 0.5])


def tune(network: Network, examples: Sequence[Encoded], file: Path) -> None:
    """One pass, so the losses that it prints are on passages that it has not yet learned."""
    groups = [
        {"params": network.changes.values(), "lr": RATE},
        {"params": network.head.values(), "lr": HEAD_RATE},
    ]
    optimizer, steps = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0), len(examples) // BATCH
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / steps / WARM_UP, 1 - step / steps)
    )
    recent = []
    for step in range(steps):
        batch = examples[step * BATCH : (step + 1) * BATCH]
        loss = torch.stack(list(map(losses, network.logits([each.ids for each in batch]), batch))).mean(0)
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_((network.changes | network.head).values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        recent.append(loss.detach())
        if (step + 1) % 50 == 0:
            print(f"{step + 1} of {steps}: span, evidence {torch.stack(recent[-50:]).mean(0)}", flush=True)
    network.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    models, chance = Models(parser.parse_args().cache), random.Random(0)
    torch.manual_seed(0)
    torch.backends.quantized.engine = "onednn"
    trials = from_haystacks("", MEMORIES, models, lambda id: id in TUNED_ON)
    encoder = models.reader.models.get(READER)
    examples = [
        encoded(encoder, example)
        for trial in trials
        if trial.question.kind != "day"
        for example in examples_of(trial, models, chance)
    ]
    chance.shuffle(examples)
    checkpoint = hf_hub_download(READER.repository, "model.safetensors", revision=READER.revision)
    tune(Network(checkpoint), examples, READER.tuning)


if __name__ == "__main__":
    main()
