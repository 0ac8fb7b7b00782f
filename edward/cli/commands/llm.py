import shutil
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from edward.cli.app import App, json_option, pass_app, yes_option
from edward.cli.terminal import note, plain, say
from edward.errors import BadInput
from edward.home import Home


@click.group(invoke_without_command=True)
@json_option
@pass_app
def command(app: App) -> None:
    """Show, set up or turn off the optional language model."""
    if click.get_current_context().invoked_subcommand is None:
        app.show(_state(app.connection.own_daemon().home), _describe)


@command.command()
@click.option(
    "--model",
    metavar="NAME",
    help="A model of the running server; or a GGUF file, by its path or as OWNER/REPOSITORY/FILE.gguf.",
)
@click.option("--url", metavar="URL", help="Look for a server at this address on loopback, and nowhere else.")
@click.option("--own", is_flag=True, help="Have Edward run the model, even if another server is running.")
@yes_option
@pass_app
def setup(app: App, model: str | None, url: str | None, own: bool, yes: bool) -> None:
    """Use a running Ollama or LM Studio, or download a model for Edward to run."""
    from edward.models import llm_setup

    home = app.connection.own_daemon().home
    if url and own:
        raise BadInput("Give --url or --own, not both.")
    _require_no_override()
    home.create()
    if replaced := [name for name in llm_setup.SETTINGS if home.setting(name)]:
        note(f"This replaces {', '.join(f'EDWARD_{name}' for name in replaced)} in {home.env_file}.")
    is_a_file = own or (not url and model is not None and model.endswith(".gguf"))
    chosen = (None if is_a_file else _offered(app, model, url, yes)) or _fetched(app, home, model, yes)
    _try(home, chosen)
    llm_setup.save(home, chosen)
    _restart(app)
    _describe(_state(home))


@command.command()
@click.option("--delete", is_flag=True, help="Also delete llama.cpp and the models that were downloaded.")
@yes_option
@pass_app
def off(app: App, delete: bool, yes: bool) -> None:
    """Answer with no language model again."""
    from edward.models import llm_setup
    from edward.runtime.llama import LLAMA

    home = app.connection.own_daemon().home
    _require_no_override()
    if delete:
        app.confirm(f"Delete llama.cpp and the language models in {home.cache}, which all homes share?", yes)
    if home.setting("LLM_KEY"):
        app.confirm(f"Remove the model's address and its key from {home.env_file}?", yes)
    if any(map(home.setting, llm_setup.SETTINGS)):
        llm_setup.save(home, {})
        _restart(app)
    for folder in (llm_setup.downloads_folder(home.cache), LLAMA.folder(home.cache)):
        if delete and folder.exists():
            shutil.rmtree(folder)
    say("Edward answers with no language model.")


def _offered(app: App, model: str | None, url: str | None, yes: bool) -> dict[str, str] | None:
    """The settings for a model of a running server. None if there is none, or the user wants none of them."""
    from edward.models.llm_setup import USUAL_ADDRESSES, offers

    found = [offer for address in ([url] if url else USUAL_ADDRESSES) for offer in offers(address)]
    fitting = [
        offer for offer in found if not model or model in (offer.model, offer.model.removesuffix(":latest"))
    ]
    if not fitting:
        if url or (model and not Path(model).is_file()):
            names = ", ".join(offer.model for offer in found) or "none"
            raise BadInput(f"No running server has {model or 'a local chat model'}. Models found: {names}.")
        return None
    offer = fitting[0]
    if yes or not sys.stdin.isatty():
        app.confirm(f"Use {offer.model}, which {offer.server} runs at {offer.url}?", yes)
    else:
        for number, each in enumerate(fitting, 1):
            say(f"{number}. {each.model}, which {each.server} runs at {each.url}", err=True)
        if not (url or model):
            say("0. Download a model for Edward to run", err=True)
        choices = click.IntRange(1 if url or model else 0, len(fitting))
        if not (number := click.prompt("Which model?", default=1, type=choices, err=True)):
            return None
        offer = fitting[number - 1]
    return {"LLM_URL": offer.url, "LLM_MODEL": offer.model}


def _fetched(app: App, home: Home, model: str | None, yes: bool) -> dict[str, str]:
    from edward.config import Settings
    from edward.models.llm_setup import DEFAULT_MODEL, DEFAULT_TERMS, fetch_weights, weights_file
    from edward.runtime.llama import LLAMA

    model = model or DEFAULT_MODEL
    weights, missing = weights_file(model, home.cache), []
    if not LLAMA.is_installed(home.cache):
        missing.append("llama.cpp from conda-forge (200 MB, or more with an NVIDIA card)")
    if not weights.is_file():
        missing.append(
            f"{model} from huggingface.co{f' ({DEFAULT_TERMS})' if model == DEFAULT_MODEL else ''}"
        )
    question = f"Download {' and '.join(missing)} into {home.cache}?"
    app.confirm(question if missing else f"Have Edward run {weights.name}?", yes)
    fetch_weights(model, home.cache, _show_progress)
    LLAMA.fetch(Settings.load(home.path), home.cache, _show_progress)
    return {"LLM_FILE": str(weights)}


def _try(home: Home, chosen: dict[str, str]) -> None:
    """Raises unless the model begins an answer, so that only settings that work are saved."""
    from edward.config import Settings
    from edward.models.llm import LanguageModel
    from edward.runtime.folders import llama_folder

    note("Trying the model…")
    # The daemon may be running its own server in the home's folder.
    trial, started = Home(llama_folder(home) / "trial", home.cache), time.monotonic()
    model = LanguageModel.configured(Settings.model_validate(chosen), trial)
    assert model
    with closing(model):
        next(model.stream([{"role": "user", "content": "Say hello."}]))
        note(f"It began to answer after {time.monotonic() - started:.1f} s.")
    shutil.rmtree(trial.path, ignore_errors=True)


def _state(home: Home) -> dict[str, Any]:
    from edward.config import Settings
    from edward.models.llm import LanguageModel
    from edward.models.llm_setup import shown_address
    from edward.runtime.child import Child
    from edward.runtime.folders import llama_folder

    settings = Settings.load(home.path)
    model = LanguageModel.configured(settings, home)
    return {
        "model": model.name if model else None,
        "url": shown_address(settings.LLM_URL) if settings.LLM_URL else None,
        "file": str(settings.LLM_FILE) if settings.LLM_FILE and not settings.LLM_URL else None,
        "pid": Child(llama_folder(home)).pid,
    }


def _describe(state: dict[str, Any]) -> None:
    if state["model"] is None:
        say("No language model is set. `edward llm setup` sets one up.")
        return
    if state["url"]:
        say(f"Answers are written by {state['model'] or '(set EDWARD_LLM_MODEL)'} at {state['url']}.")
    else:
        say(f"Answers are written by {state['model']}, which Edward runs from {state['file']}.")
        say(f"It is running (pid {state['pid']})." if state["pid"] else "It starts when it is asked.")
    say("`edward llm off` turns it off.")


def _require_no_override() -> None:
    from edward.models.llm_setup import overriding

    if names := ", ".join(overriding()):
        raise BadInput(f"The environment sets {names}, which wins over saved settings; unset it first.")


def _restart(app: App) -> None:
    """A running daemon reads its settings only when it starts."""
    daemon = app.connection.own_daemon()
    if daemon.presence():
        note("Restarting Edward…")
        daemon.stop()
        daemon.ready()


def _show_progress(step: str, share: float | None) -> None:
    row = plain(f"{step}… {share or 0:.0%}")
    if sys.stderr.isatty():
        click.echo(f"\r{row}", nl=share == 1, err=True)
    elif share == 1:
        note(row)
