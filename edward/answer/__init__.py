"""Answers a question by quoting the lines that say so."""
