"""Finding lines."""

from edward.brain.core import Core


class Recalling(Core):
    pass
