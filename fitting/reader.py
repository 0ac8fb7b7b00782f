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

import torch
from torch.nn import functional

from edward.models.catalogue import READER
from edward.models.encoder import Encoder
from fitting.ask_trials import Models, from_haystacks
from fitting.layers import Layers, save
from fitting.minds import MEMORIES, TUNED_ON
from fitting.reader_examples import Example, examples_of

RANK = 8
FIRST_TUNED_LAYER = 2
LAYERS = 12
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


class Network:
    """RoBERTa with a head for spans and for evidence."""

    def __init__(self) -> None:
        self.layers = Layers(range(LAYERS), range(FIRST_TUNED_LAYER, LAYERS), RANK)
        self.changes, fixed = self.layers.changes, self.layers.fixed
        self.head = {
            name: torch.cat([fixed[name], torch.zeros_like(fixed[name][:1])]).requires_grad_()
            for name in ("qa_outputs.weight", "qa_outputs.bias")
        }

    def logits(self, texts: Sequence[list[int]]) -> Sequence[torch.Tensor]:
        sizes = [len(ids) for ids in texts]
        states = self.layers.run(self.layers.embedded(texts), sizes)
        return functional.linear(states, *self.head.values()).split(sizes)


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
    save(network.changes | network.head, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    models, chance = Models(parser.parse_args().cache), random.Random(0)
    torch.manual_seed(0)
    trials = from_haystacks("", MEMORIES, models, lambda id: id in TUNED_ON)
    encoder = models.reader.models.get(READER)
    examples = [
        encoded(encoder, example)
        for trial in trials
        if trial.question.kind != "day"
        for example in examples_of(trial, models, chance)
    ]
    chance.shuffle(examples)
    tune(Network(), examples, READER.tuning)


if __name__ == "__main__":
    main()
