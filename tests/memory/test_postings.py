import random

import numpy as np

from edward.language.terms import pack
from edward.memory.postings import Postings


def test_lines_added_in_any_batches_are_found_as_by_a_scan():
    chance = random.Random(0)
    lines = [chance.choices([0, 2**28 - 1, *range(1, 300)], k=chance.randrange(60)) for _ in range(1500)]
    postings, row = Postings(), 0
    while row < len(lines):
        batch = lines[row : row + chance.choice([1, 1, 7, 300])]
        postings.add(np.arange(row, row + len(batch)), [pack(line) for line in batch])
        row += len(batch)
    asked = [2**28 - 1, 0, 999, 17]
    found = postings.find(asked)
    assert sorted(zip(*(column.tolist() for column in found), strict=True)) == [
        (which, row, line.count(term))
        for which, term in enumerate(asked)
        for row, line in enumerate(lines)
        if term in line
    ]


def test_a_limit_leaves_out_the_commonest_terms():
    postings = Postings()
    postings.add(np.arange(4), [pack([1, 2, 3]), pack([1, 2]), pack([1]), pack([1])])
    assert postings.find([1, 2, 3], most=3).which.tolist() == [1, 1, 2]
