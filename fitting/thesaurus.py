"""Writes edward/language/weights/thesaurus.npz from the default embedding model: python -m fitting.thesaurus

For each English word that the model knows whole, it holds the words of nearest meaning, and how far the
word pulls the meaning of a sentence that it is put in.
"""

from collections import defaultdict

import numpy as np
from tokenizers import Tokenizer

from edward.config import Settings
from edward.home import Home
from edward.language.languages import ENGLISH, stop_words
from edward.language.terms import terms
from edward.language.thesaurus import FILE
from edward.models.embedder import TOKENIZER_FILE, Embedder, fetch_model, unit

NEIGHBOURS = 64
CARRIERS = ("What did she say about the {} at work?", "We had dinner and {} went for a walk.")


def main() -> None:
    settings, cache = Settings(), Home.from_env().cache
    embedder = Embedder(settings, cache)
    known = Tokenizer.from_file(str(fetch_model(settings, cache) / TOKENIZER_FILE)).compile().get_vocab()
    words = [word for word in sorted(known, key=known.__getitem__) if word.isascii() and word.isalpha()]
    words = [word for word in words if len(word) > 2 and word not in stop_words(ENGLISH)]
    forms = defaultdict(list)
    for word, term in zip(words, terms(words, ENGLISH), strict=True):
        forms[term].append(word)
    stems = sorted(forms)
    # The vocabulary lists common words first, and a stem's commonest forms stand for it.
    vectors = np.array([unit(embedder.embed(forms[stem][:2]).sum(axis=0)) for stem in stems])
    vectors = unit(vectors - vectors.mean(axis=0))
    near, likeness = [], []
    for start in range(0, len(stems), 1000):
        cosines = vectors[start : start + 1000] @ vectors.T
        order = np.argsort(-cosines, axis=1)[:, 1 : NEIGHBOURS + 1]
        near.append(order)
        likeness.append(np.take_along_axis(cosines, order, axis=1))
    pulls = [
        1
        - embedder.embed([carrier.format(forms[stem][0]) for stem in stems])
        @ embedder.embed([carrier.format("")])[0]
        for carrier in CARRIERS
    ]
    np.savez_compressed(
        FILE,
        terms=np.array(stems, np.uint32),
        near=np.concatenate(near).astype(np.uint16),
        likeness=np.rint(np.concatenate(likeness) * 100).astype(np.uint8),
        pull=np.rint(np.mean(pulls, axis=0) * 100).astype(np.uint8),
    )


if __name__ == "__main__":
    main()
