"""Backups of every mind."""

from edward.brain.core import Core


class BackingUp(Core):
    pass
