"""Taking a mind out, and restoring it."""

from edward.brain.core import Core


class Exporting(Core):
    pass
