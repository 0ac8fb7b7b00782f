"""Fits the reader's branch together with the network on it. It needs PyTorch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from edward.models.conversion import BRANCH_LAYERS, LOWER_LAYERS
from edward.profile.reading import network
from edward.profile.reading.network import Inputs
from fitting.facts.targets import IGNORED, Targets
from fitting.layers import Layers

WIDTH = 128
RANK = 16
EPOCHS = 4
BATCH = 24
RATE = 1.5e-3
BRANCH_RATE = 1e-3
WARM_UP = 0.03
DECAY = 0.05
DROPOUT = 0.1
EMPTY_SHARE = 0.7  # of the passages that hold nothing, in each epoch
_ABSENT = -1e4


class Example(NamedTuple):
    lower: np.ndarray  # each token's state before the branch
    given: Inputs  # in place of its states, the matrix that gives each word's from the tokens'
    wanted: Targets


def fit_network(examples: Sequence[Example]) -> tuple[dict[str, torch.Tensor], dict[str, torch.Tensor]]:
    """The changes to the branch's layers, and the network's weights."""
    torch.manual_seed(0)
    branch = range(LOWER_LAYERS, LOWER_LAYERS + BRANCH_LAYERS)
    layers, batches = Layers(branch, branch, RANK), _batches(examples)
    with torch.no_grad():
        sample = torch.cat(_word_states(layers, examples[:: len(examples) // 100]))
    mean, spread, weights = sample.mean(0), sample.std(0), _first_weights(sample.shape[1])
    groups = [{"params": weights.values()}, {"params": layers.changes.values(), "lr": BRANCH_RATE}]
    optimiser = torch.optim.AdamW(groups, RATE, (0.9, 0.98), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / len(batches) / WARM_UP, 1 - step / len(batches))
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        given, wanted = _stacked(batch)
        states = pad_sequence([(each - mean) / spread for each in _word_states(layers, batch)], True)
        said = network.forward(weights, given._replace(states=_dropped(states)), torch, _dropped)
        loss = _loss(said, wanted, given.absent == 0)
        loss.backward()
        torch.nn.utils.clip_grad_norm_((weights | layers.changes).values(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"{step} of {len(batches)}: loss {np.mean(losses[-100:]):.3f}", flush=True)
    with torch.no_grad():
        weights["states"] /= spread[:, None]
        weights["states bias"] -= mean @ weights["states"]
    return layers.changes, weights


def _batches(examples: Sequence[Example]) -> list[list[Example]]:
    """For all epochs. Those of one batch are loosely alike in length, so that little is padded."""
    chance, batches = np.random.default_rng(0), []
    is_empty = np.array([one.wanted.tags.max() <= 0 and not one.wanted.endings.any() for one in examples])
    sizes = np.log([len(one.wanted.tags) for one in examples])
    for _ in range(EPOCHS):
        kept = np.flatnonzero(~is_empty | (chance.random(len(examples)) < EMPTY_SHARE))
        kept = kept[np.argsort(sizes[kept] + chance.normal(0, 0.4, len(kept)))]
        alike = np.array_split(kept, len(kept) // BATCH)
        batches += [[examples[at] for at in alike[place]] for place in chance.permutation(len(alike))]
    return batches


def _word_states(layers: Layers, batch: Sequence[Example]) -> list[torch.Tensor]:
    sizes = [len(one.lower) for one in batch]
    states = layers.run(torch.from_numpy(np.concatenate([one.lower for one in batch])).float(), sizes)
    shares = (torch.from_numpy(one.given.states[0]) for one in batch)
    return list(map(torch.matmul, shares, states.split(sizes)))


def _dropped(x: torch.Tensor) -> torch.Tensor:
    # One mask for all of a passage's words is far quicker to draw.
    return x * (torch.rand(len(x), 1, x.shape[-1]) > DROPOUT) / (1 - DROPOUT)


def _first_weights(states: int) -> dict[str, torch.Tensor]:
    layers = {"states": (states, WIDTH), "mixed": (2 * WIDTH, WIDTH)}
    outputs = {"query": WIDTH, "key": WIDTH, "value": WIDTH, "marks": 2}
    outputs |= {"tags": len(network.TAGS), "endings": len(network.SLOTS)}
    for name, unsaid in ("label", network.UNSAID_LABELS), ("owner", network.UNSAID_OWNERS):
        outputs |= {f"{name} query": 64, f"{name} key": 64, f"{name} itself": 1}
        outputs |= {f"{name} persons": network.PERSONS_APART}
        outputs |= {f"{name} distance": network.DISTANCES, f"{name} unsaid": len(unsaid)}
    layers |= {name: (WIDTH, size) for name, size in outputs.items()}
    weights = {name: torch.randn(shape) * 0.5 / shape[0] ** 0.5 for name, shape in layers.items()}
    weights |= {f"{name} bias": torch.zeros(shape[1]) for name, shape in layers.items()}
    weights["tags bias"][0], weights["endings bias"][:] = 4, -4
    weights["features"] = torch.randn(network.FEATURE_ROWS, WIDTH) * 0.02
    # Each head starts with its own reach.
    apart = (torch.arange(network.DISTANCES) // 3 - 7).abs()
    weights["nearness"] = -apart[:, None] * torch.linspace(0, 1, network.HEADS)
    return {name: held.requires_grad_() for name, held in weights.items()}


def _stacked(batch: Sequence[Example]) -> tuple[Inputs, Targets]:
    def padded(arrays: Sequence[np.ndarray], fill: float = 0) -> torch.Tensor:
        shape = np.max([one.shape for one in arrays], axis=0)
        whole = np.full((len(arrays), *shape), fill, arrays[0].dtype)
        for row, one in zip(whole, arrays, strict=True):
            row[tuple(map(slice, one.shape))] = one
        return torch.from_numpy(whole)

    given = zip(*(one.given for one in batch), strict=True)
    wanted = zip(*(one.wanted for one in batch), strict=True)
    return (
        Inputs(*map(padded, ([one[0] for one in each] for each in given), (0, 0, 0, 0, _ABSENT))),
        Targets(*map(padded, wanted, (IGNORED, IGNORED, 0, 0, 0, 0))),
    )


def _loss(said: network.Logits, wanted: Targets, present: torch.Tensor) -> torch.Tensor:
    def either(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(logits, right.float(), reduction="sum")

    def any_of(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        logits, right = logits[right.any(-1)], right[right.any(-1)]
        return (logits.logsumexp(-1) - logits.masked_fill(~right, _ABSENT).logsumexp(-1)).sum()

    in_value, has_label = wanted.starts != IGNORED, wanted.in_label.any(-1, keepdim=True) & present
    total = functional.cross_entropy(said.tags.flatten(0, 1), wanted.tags.flatten(), reduction="sum")
    total += 0.6 * any_of(said.labels, wanted.labels) + 0.8 * any_of(said.owners, wanted.owners)
    total += 0.3 * either(said.starts[in_value], wanted.starts[in_value])
    total += 0.3 * either(said.in_label[has_label], wanted.in_label[has_label])
    return (total + 0.5 * either(said.endings, wanted.endings)) / BATCH
