"""Builds the services, and gives each request to the one that handles it."""

import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from inspect import isfunction
from pathlib import Path
from typing import Any

from edward.config import Settings
from edward.engine.derivation import Derivation
from edward.engine.engine import Engine
from edward.engine.jobs import Jobs
from edward.engine.slow_reading import SlowReading
from edward.engine.uses import UseCounter
from edward.engine.warm_up import warm_up
from edward.home import Home
from edward.ingest.reader import Reader
from edward.language.languages import detect
from edward.model import Line
from edward.models.llm import LanguageModel
from edward.recall.embedding import embed_query
from edward.recall.search import search
from edward.requests import operations
from edward.requests.base import Shape
from edward.runtime.addresses import Addresses
from edward.runtime.heap import return_free_memory
from edward.runtime.servers import Servers
from edward.services.ask import AskService
from edward.services.backups import BackupService
from edward.services.capture import CaptureService
from edward.services.chat import ChatService
from edward.services.compaction import CompactionService
from edward.services.concepts import ConceptService
from edward.services.days import DayService
from edward.services.editing import EditService
from edward.services.entities import EntityService
from edward.services.exports import ExportService
from edward.services.facts import FactService
from edward.services.follow import FollowService
from edward.services.hooks import HookService
from edward.services.imports import ImportService
from edward.services.kept_answers import KeptAnswerService
from edward.services.lines import LineService
from edward.services.mending import Mender
from edward.services.minds import MindService
from edward.services.models import ModelService
from edward.services.mood import MoodService
from edward.services.notes import NoteService
from edward.services.overview import OverviewService
from edward.services.paths import PathService
from edward.services.profile import ProfileService
from edward.services.rebuild import RebuildService
from edward.services.recall import RecallService
from edward.services.restores import RestoreService
from edward.services.secrets import SecretService
from edward.services.sign_ins import SignInService
from edward.services.sleep import SleepService
from edward.services.status import StatusService
from edward.services.tokens import TokenService
from edward.services.upkeep import UpkeepService

CHORES_EVERY = 30.0
USES_EVERY = 1.0
BACKUP_LOOK_EVERY = 0.5
DERIVE_EVERY = 1.0
WARM_UP_AFTER = 1.0
WARM_UP_LINE = "I live in Leeds, and yesterday I went hiking with Anna"


class EdwardBrain:
    def __init__(
        self,
        settings: Settings,
        addresses: Addresses,
        cache: Path,
        clock: Callable[[], float] = time.time,
        servers: Servers | None = None,
        home: Home | None = None,
    ) -> None:
        """The daemon gives the `servers` that it runs, and the `home` in which to run a language model."""
        self.settings, self.cache = settings, cache
        self.engine = engine = Engine(settings, addresses, clock)
        self.reader = reader = Reader(settings, cache)
        self.uses = uses = UseCounter(engine)
        self.derivation = Derivation(engine, reader)
        self.llm = llm = LanguageModel.configured(settings, home)
        self.slow_reading = SlowReading(engine, reader.embedder, llm)
        embedder = reader.embedder

        self.capture = CaptureService(engine, reader)
        self.recall = RecallService(engine, embedder, uses)
        self.ask = AskService(engine, embedder, llm)
        self.kept_answers = KeptAnswerService(engine, self.ask)
        self.lines = LineService(engine)
        self.editing = EditService(engine, reader, self.lines)
        self.concepts = ConceptService(engine)
        self.entities = EntityService(engine)
        self.days = DayService(engine)
        self.overview = OverviewService(engine)
        self.paths = PathService(engine, reader)
        self.sleep = SleepService(engine, uses)
        self.profile = ProfileService(engine)
        self.facts = FactService(engine, llm)
        self.mood = MoodService(engine)
        self.notes = NoteService(engine, reader, self.capture)
        self.hooks = HookService(engine, embedder, self.capture)
        self.exports = ExportService(engine)
        self.backups = BackupService(engine, self.exports, servers.recovery.folders if servers else ())
        self.imports = ImportService(engine, self.capture, Mender(engine, reader), self.backups.save_soon)
        self.follow = FollowService(engine, self.imports)
        self.minds = MindService(engine, self.follow.rename_mind)
        self.secrets = SecretService(engine, reader)
        self.restores = RestoreService(engine, reader, self.derivation, self.minds, self.backups)
        self.compaction = CompactionService(engine, self.minds, self.exports, self.backups, servers)
        self.upkeep = UpkeepService(engine, self.backups)
        self.rebuild = RebuildService(engine, self.derivation, uses)
        self.models = ModelService(reader.models)
        self.tokens = TokenService(engine)
        self.status = StatusService(engine, self.backups, servers)
        self.sign_ins = SignInService(engine)
        self.chat = ChatService(
            engine, embedder, uses, self.capture, self.recall, self.ask, self.profile, self.minds, llm
        )
        self.handlers = _handlers(vars(self).values())

        chores = [
            engine.minds.trim,
            engine.learner.resume,
            self.minds.purge_discarded,
            self.restores.abandon_stale_restores,
            self.sleep.sleep_when_due,
            self.compaction.compact_when_idle,
            return_free_memory,
        ]
        self._counting = Jobs([uses.write_all], USES_EVERY, engine.closing)
        self._upkeep = [
            Jobs([self.warm_up], WARM_UP_AFTER, engine.closing, once=True),
            Jobs(chores, CHORES_EVERY, engine.closing),
            Jobs([self.backups.save_when_due], BACKUP_LOOK_EVERY, engine.closing),
            Jobs([self.derivation.derive_stale], DERIVE_EVERY, engine.closing),
            Jobs([self.slow_reading.read_waiting], DERIVE_EVERY, engine.closing),
        ]

    def handle(self, request: Shape) -> Any:
        # A client that polls with GET must not hold up the work that it waits for.
        with self.engine.serving() if request.operation.route.startswith("POST") else nullcontext():
            return self.handlers[type(request)](request)

    def start(self) -> None:
        """Migrates the store, and starts learning."""
        self.engine.start()
        self._counting.start()

    def start_upkeep(self) -> None:
        """Starts the work that reaches every mind in the store."""
        self.engine.learner.resume()
        for jobs in self._upkeep:
            jobs.start()

    def close(self) -> None:
        self.engine.closing.set()
        if self.llm:
            self.llm.close()
        self.follow.close()
        for jobs in (self._counting, *self._upkeep):
            jobs.join()
        self.uses.write_all()
        self.engine.close()

    def warm_up(self) -> None:
        engine = self.engine
        # The request that started the daemon goes first.
        while engine.minds.loading:
            if engine.closing.wait(WARM_UP_AFTER):
                return
        engine.check_disk()
        [line] = self.reader.read([Line("", WARM_UP_LINE, engine.now())])
        search(warm_up(engine, line), embed_query(self.reader.embedder, WARM_UP_LINE), k=1)
        # Even an English chat soon has a line that needs the language identifier.
        detect("¿Qué tal?")


def _handlers(services: Iterable[object]) -> dict[type[Shape], Callable[[Any], Any]]:
    """For each operation, the public method that takes only its request and returns its reply."""
    methods = {
        tuple(method.__annotations__.items()): getattr(service, name)
        for service in services
        for name, method in vars(type(service)).items()
        if isfunction(method) and not name.startswith("_")
    }
    return {shape: methods[("request", shape), ("return", shape.operation.reply)] for shape in operations()}
