"""All that Neo4j holds of one mind."""

from edward.config import Settings
from edward.store.concepts import ConceptRepository
from edward.store.facts import FactRepository
from edward.store.graph import Runner
from edward.store.imports import ImportRepository
from edward.store.learning import LearningRepository
from edward.store.lines import LineRepository
from edward.store.minds import MindRepository
from edward.store.moments import MomentRepository


class MindStore:
    """On the Graph each call commits by itself. On a Transaction they commit together."""

    def __init__(self, runner: Runner, uid: str, settings: Settings) -> None:
        self.mind = MindRepository(runner, uid, settings)
        self.lines = LineRepository(runner, uid, settings)
        self.moments = MomentRepository(runner, uid, settings)
        self.concepts = ConceptRepository(runner, uid, settings)
        self.learning = LearningRepository(runner, uid, settings)
        self.facts = FactRepository(runner, uid, settings)
        self.imports = ImportRepository(runner, uid, settings)
