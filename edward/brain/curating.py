"""Facts that someone proposes and the user reviews."""

from edward.brain.core import Core


class Curating(Core):
    pass
