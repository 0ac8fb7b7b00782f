"""Imports, and undoing them."""

from edward.brain.core import Core


class Importing(Core):
    pass
