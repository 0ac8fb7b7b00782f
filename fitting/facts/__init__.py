"""Fits and scores the reading of Facts: `python -m fitting.facts --help`."""
