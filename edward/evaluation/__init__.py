"""Scores recall and answers on a data set."""
