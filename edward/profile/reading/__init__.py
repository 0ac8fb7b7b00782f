"""Reads what a line may say of a role, a job, a home, a rent, a car, a drug, a code or a favourite.

`gate` picks the sentences that are worth it, `passages` sets them among their neighbours, and `network` marks
their values, labels and owners. `decoding` makes mentions of the marks, and `fitted` has the weights.
"""
