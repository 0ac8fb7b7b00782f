"""Fits the gate and the network. The network needs PyTorch."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from edward.profile.reading import gate, network
from edward.profile.reading.network import Inputs
from fitting.facts.targets import IGNORED, Targets

PASSING_SHARE = 0.33  # of the memories' sentences
WIDTH = 96
EPOCHS = 14
BATCH = 16
RATE = 2e-3
DECAY = 0.1
DROPOUT = 0.3
EMPTY_SHARE = 0.4  # of the passages that hold nothing, in each epoch
WRITTEN_SHARE = 0.7  # of the written lines, in each epoch
_ABSENT = -1e4

Example = tuple[Inputs, Targets]


def fit_gate(sentences: Sequence[str], telling: Sequence[bool], natural: int) -> dict[str, float]:
    """The first `natural` sentences are the memories', and set the threshold."""
    counter = CountVectorizer(
        analyzer=lambda text: [one for word in gate.WORD.findall(text) for one in gate.features(word)],
        binary=True,
        min_df=2,
    )
    table = counter.fit_transform(sentences)
    weights = LogisticRegression(C=0.15, solver="liblinear").fit(table, telling).coef_[0]
    weights[abs(weights) < 0.02] = 0
    named = {
        name: float(one) for name, one in zip(counter.get_feature_names_out(), weights, strict=True) if one
    }
    return named | {"": -float(np.quantile(table[:natural] @ weights, 1 - PASSING_SHARE))}


def fit_network(natural: Sequence[Example], written: Sequence[Example], seed: int) -> dict[str, np.ndarray]:
    examples = [*natural, *written]
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    states = np.concatenate([given.states[0] for given, _ in examples[::5]]).astype(np.float32)
    mean, spread = torch.tensor(states.mean(0)), torch.tensor(states.std(0))
    weights = _first_weights(len(mean))
    is_empty = np.array([wanted.tags.max() <= 0 and not wanted.endings.any() for _, wanted in examples])
    shares = np.where(is_empty, EMPTY_SHARE, 1.0)
    shares[len(natural) :] = WRITTEN_SHARE
    sizes, batches = np.array([len(wanted.tags) for _, wanted in examples]), []
    for _ in range(EPOCHS):
        kept = np.flatnonzero(chance.random(len(examples)) < shares)
        alike = np.array_split(
            kept[np.argsort(sizes[kept] + chance.normal(0, 3, len(kept)))], len(kept) // BATCH
        )
        batches += [alike[place] for place in chance.permutation(len(alike))]
    optimiser = torch.optim.AdamW(weights.values(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        given, wanted = _stacked([examples[place] for place in batch])
        given = given._replace(states=_dropped((given.states - mean) / spread))
        optimiser.zero_grad()
        _loss(network.forward(weights, given, torch, _dropped), wanted, given.absent == 0).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 2.0)
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        weights["states"] /= spread[:, None]
        weights["states bias"] -= mean @ weights["states"]
    return {name: held.detach().numpy() for name, held in weights.items()}


def _dropped(x: torch.Tensor) -> torch.Tensor:
    # One mask for all of a passage's words is far quicker to draw.
    return x * (torch.rand(len(x), 1, x.shape[-1]) > DROPOUT) / (1 - DROPOUT)


def _first_weights(states: int) -> dict[str, torch.Tensor]:
    layers = {"states": (states, WIDTH), "mixed": (2 * WIDTH, WIDTH)}
    outputs = {"query": WIDTH, "key": WIDTH, "value": WIDTH, "marks": 2}
    outputs |= {"tags": len(network.TAGS), "endings": len(network.SLOTS)}
    for name, unsaid in ("label", network.UNSAID_LABELS), ("owner", network.UNSAID_OWNERS):
        outputs |= {f"{name} query": 48, f"{name} key": 48, f"{name} itself": 1}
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

    given, wanted = (list(zip(*each, strict=True)) for each in zip(*batch, strict=True))
    states, *rest = (
        padded([one[0] for one in each], fill)
        for each, fill in zip(given, (0, 0, 0, 0, _ABSENT), strict=True)
    )
    fills = IGNORED, IGNORED, 0, 0, 0, 0
    return Inputs(states.float(), *rest), Targets(*map(padded, wanted, fills))


def _loss(said: network.Logits, wanted: Targets, present: torch.Tensor) -> torch.Tensor:
    def either(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(logits, right.float(), reduction="sum")

    def any_of(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        logits, right = logits[right.any(-1)], right[right.any(-1)]
        return (logits.logsumexp(-1) - logits.masked_fill(~right, _ABSENT).logsumexp(-1)).sum()

    in_value, has_label = wanted.starts != IGNORED, wanted.in_label.any(-1, keepdim=True) & present
    total = functional.cross_entropy(said.tags.flatten(0, 1), wanted.tags.flatten(), reduction="sum")
    total += 0.5 * (any_of(said.labels, wanted.labels) + any_of(said.owners, wanted.owners))
    total += 0.3 * either(said.starts[in_value], wanted.starts[in_value])
    total += 0.3 * either(said.in_label[has_label], wanted.in_label[has_label])
    return (total + 0.5 * either(said.endings, wanted.endings)) / BATCH
