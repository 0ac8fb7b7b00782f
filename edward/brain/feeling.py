"""Mood over time."""

from edward.brain.core import Core


class Feeling(Core):
    pass
