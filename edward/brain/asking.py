"""Answering questions from memory."""

from edward.brain.core import Core


class Asking(Core):
    pass
