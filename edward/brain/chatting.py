"""A chat turn: recall, answer and store."""

from edward.brain.core import Core


class Chatting(Core):
    pass
