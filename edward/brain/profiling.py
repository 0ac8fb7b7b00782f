"""The user's profile."""

from edward.brain.core import Core


class Profiling(Core):
    pass
