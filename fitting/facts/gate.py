"""Fits the gate, which picks the sentences that the model reads."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from edward.profile.reading import gate

PASSING_SHARE = 0.38  # of the memories' sentences


def fit_gate(sentences: Sequence[str], telling: Sequence[bool], natural: Sequence[str]) -> dict[str, float]:
    """The `natural` sentences set the threshold."""
    counter = CountVectorizer(
        analyzer=lambda text: [one for word in gate.WORD.findall(text) for one in gate.features(word)],
        binary=True,
        min_df=3,
    )
    table = counter.fit_transform(sentences)
    weights = LogisticRegression(C=0.15, solver="liblinear").fit(table, telling).coef_[0]
    weights[abs(weights) < 0.02] = 0
    named = {
        name: round(float(one), 3)
        for name, one in zip(counter.get_feature_names_out(), weights, strict=True)
        if one
    }
    return named | {"": -float(np.quantile(counter.transform(natural) @ weights, 1 - PASSING_SHARE))}
