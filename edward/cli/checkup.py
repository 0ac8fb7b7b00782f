"""The checks of `edward doctor`. Each returns what it found, or raises with the fault and its remedy."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from edward.cli import stored_secrets
from edward.cli.app import App
from edward.client.connection import Connection
from edward.config import Settings
from edward.errors import BadInput, EdwardError, Forbidden, StoreLost, Unavailable
from edward.home import Home
from edward.plural import counted
from edward.runtime.addresses import Addresses
from edward.runtime.backups import age_in_words
from edward.runtime.folders import set_aside_folder
from edward.runtime.jars import locked_jars
from edward.runtime.neo4j import JARS, require_free_disk
from edward.runtime.programs import JAVA, REDIS, Program, failure_to_run
from edward.store.graph import Graph
from edward.store.minds import Catalogue
from edward.store.working import WorkingMemory

CLIENT_SETTINGS = ("HOME", "CACHE", "MIND", "URL")
REPLY_SECONDS = 15


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    detail: str


def check_up(app: App, deep: bool) -> Iterator[Finding]:
    """Stops at a fault that would make the later checks fail with it."""
    home = app.home
    yield (found := _check("Settings", partial(_settings, home)))
    if not found.ok:
        return
    local = app.connection.local
    settings = Settings.load(home.path)
    if local:
        yield (found := _check("Home", partial(_home, home, settings)))
        if not found.ok:
            return
    try:
        daemon = Finding("Daemon", True, _daemon(home))
    except StoreLost as error:
        yield Finding("Store", False, str(error))
        return
    except EdwardError as error:
        daemon = _failed("Daemon", error)
    yield daemon
    if local:
        if not settings.NEO4J_URI:
            yield _check("Java", partial(_program, JAVA, home))
            yield _check("Jars", partial(_jars, home))
        if not settings.REDIS_URL and not daemon.ok:
            yield _check("Redis", partial(_program, REDIS, home))
        if (presence := local.presence()) and presence.servers:
            # Without a store of its own to wait for, a check gives up soon.
            addresses = Addresses(**presence.servers | {"own_store": None})  # type: ignore[arg-type]
            yield _check("Neo4j", partial(_neo4j, addresses))
            yield _check("Redis", partial(_redis, addresses))
    if daemon.ok:
        yield from _upkeep(app)
        yield (found := _check("Mind", partial(_mind, app)))
        if deep and found.ok:
            yield _check("Graph", partial(_invariants, app))
            yield _check("Secrets", partial(stored_secrets.check, app))


def _check(part: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(part, True, check())
    except EdwardError as error:
        return _failed(part, error)


def _failed(part: str, error: EdwardError) -> Finding:
    remedy = "check any server that your settings name, then run `edward restart`"
    return Finding(part, False, str(error).replace("run `edward doctor`", remedy))


def _upkeep(app: App) -> Iterator[Finding]:
    try:
        upkeep = app.connection.call("GET", "/upkeep")
    except Forbidden:
        yield Finding("Backup", True, "not checked, as this token lacks `admin` on every mind")
        return
    except EdwardError as error:
        yield _failed("Backup", error)
        return
    failing, last = upkeep["failing"], "none yet; one is made once there is something to save"
    if upkeep["backup"]:
        last = f"the last is {age_in_words(upkeep['backup_age'])} old: {upkeep['backup']}"
    yield Finding("Backup", True, last)
    for work, reason in failing.items():
        yield Finding(work.capitalize(), False, f"The last {work} failed: {reason}")
    if upkeep["purging"] and "purge" not in failing:
        yield Finding("Purge", True, f"under way for {counted(upkeep['purging'], 'deleted mind')}")
    if upkeep["rebuilding"]:
        yield Finding("Rebuild", True, f"under way for {', '.join(upkeep['rebuilding'])}")
    if app.connection.local and (aside := set_aside_folder(app.home)).exists():
        yield Finding("Set aside", True, f"{aside} holds an earlier store, until `edward compact` deletes it")


def _settings(home: Home) -> str:
    saved = home.saved_settings()
    Settings.load(home.path)
    known = [*Settings.model_fields, *CLIENT_SETTINGS]
    for name in (*saved, *os.environ):
        short = name.removeprefix("EDWARD_")
        # Other programs may have variables that begin so too, so only a near miss counts.
        if short != name and short not in known and (meant := get_close_matches(short, known, 1, 0.85)):
            raise BadInput(f"{name} is not a setting; did you mean EDWARD_{meant[0]}?")
    return f"{len(saved)} set in {home.env_file}" if saved else f"none set in {home.env_file}"


def _home(home: Home, settings: Settings) -> str:
    home.create()
    if not settings.NEO4J_URI:
        require_free_disk(home.path, settings)
    return f"{home.path}, with {shutil.disk_usage(home.path).free / 2**30:,.1f} GB free"


def _daemon(home: Home) -> str:
    with Connection(home, timeout=REPLY_SECONDS) as connection:
        version = connection.call("GET", "/health")["version"]
        return f"Edward {version} at {connection.address()[0]}"


def _program(program: Program, home: Home) -> str:
    folder = program.folder(home.cache)
    if not program.is_installed(home.cache):
        raise Unavailable(f"{program.name} is not downloaded; `edward restart` fetches it.")
    if failure := failure_to_run(folder / program.executable):
        raise Unavailable(
            f"{program.name} does not run ({failure}); delete {folder} and run `edward restart`."
        )
    return str(folder)


def _jars(home: Home) -> str:
    jars = locked_jars(JARS, home.cache)
    if damaged := next((jar for jar in jars if not jar.is_intact()), None):
        remedy = (
            "delete it and run `edward restart`" if damaged.path.exists() else "`edward restart` fetches it"
        )
        raise Unavailable(f"{damaged.path} is missing or damaged; {remedy}.")
    return f"all {len(jars)} match their pinned hashes"


def _neo4j(addresses: Addresses) -> str:
    with closing(Graph(addresses)) as graph:
        Catalogue(graph).last_backup()
    return f"answers at {addresses.neo4j_uri}"


def _redis(addresses: Addresses) -> str:
    with closing(WorkingMemory(addresses)) as working:
        working.ping()
    return f"answers at {addresses.redis_url.rpartition('@')[2].partition('?')[0]}"


def _mind(app: App) -> str:
    status = app.connection.call("GET", "/status", {"mind": app.mind})
    app.connection.call("POST", "/recall", {"mind": app.mind, "query": "today", "reinforce": False})
    return f"{app.mind}: {counted(status['lines'], 'line')}, {status['pending']:,} to learn; recall works"


def _invariants(app: App) -> str:
    if broken := app.connection.call("GET", "/invariants", {"mind": app.mind})["broken"]:
        raise Unavailable(f"Broken: {', '.join(broken)}; `edward rebuild` derives the graph anew.")
    return "the graph's invariants hold"
