"""The one service behind every door. Each topic is a class of its own, in a file of its own."""

from edward.brain.asking import Asking
from edward.brain.backing_up import BackingUp
from edward.brain.briefing import Briefings
from edward.brain.browsing import Browsing
from edward.brain.capturing import Capturing
from edward.brain.chatting import Chatting
from edward.brain.compacting import Compacting
from edward.brain.curating import Curating
from edward.brain.editing import Editing
from edward.brain.exploring import Exploring
from edward.brain.exporting import Exporting
from edward.brain.feeling import Feeling
from edward.brain.granting import Granting
from edward.brain.importing import Importing
from edward.brain.minding import Minding
from edward.brain.profiling import Profiling
from edward.brain.rebuilding import Rebuilding
from edward.brain.recalling import Recalling
from edward.brain.reinforcing import Reinforcing
from edward.brain.reporting import Reporting
from edward.brain.sleeping import Sleeping
from edward.brain.thinking import Thinking
from edward.brain.walking import Walking
from edward.brain.warming import Warming


class EdwardBrain(
    Exploring,
    Briefings,
    Chatting,
    Curating,
    Asking,
    Warming,
    Recalling,
    Feeling,
    Profiling,
    Compacting,
    BackingUp,
    Exporting,
    Importing,
    Rebuilding,
    Editing,
    Browsing,
    Walking,
    Thinking,
    Sleeping,
    Reinforcing,
    Capturing,
    Minding,
    Reporting,
    Granting,
):
    """A topic may build on those listed after it."""
