"""The minds in use: their locks and transactions, the learner, and the work done in the background."""
