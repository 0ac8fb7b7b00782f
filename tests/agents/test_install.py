import json
import subprocess
import tomllib

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from edward.agents import jsonc
from edward.cli import root
from edward.errors import BadInput

OTHER = {"command": "other", "env": {"API_KEY": "sk-" + "a1B2" * 8}}
OTHERS_HOOK = {"matcher": "startup", "hooks": [{"type": "command", "command": "edwardian hook"}]}
COMMENTED = (
    '\ufeff{\r\n\t// mine\r\n\t"servers": {\r\n\t\t"a": {"url": "http://a//b"}, /* é */\r\n\t},\r\n}\r\n'
)
TOML = '# mine\nmodel = "o3"  # fast\n\n[mcp_servers.other]\ncommand = "other"\n\n[tui]\ntheme = "dark"\n'
SETTINGS = {
    "claude-code": {
        ".claude.json": json.dumps({"projects": {}, "mcpServers": {"other": OTHER}}, indent=2),
        ".claude/settings.json": json.dumps(
            {"hooks": {"SessionStart": [OTHERS_HOOK]}, "model": "a"}, indent=2
        ),
    },
    "claude-desktop": {
        "config/Claude/claude_desktop_config.json": json.dumps({"mcpServers": {"other": OTHER}})
    },
    "cursor": {".cursor/mcp.json": json.dumps({"mcpServers": {"other": OTHER}}, indent=4) + "\n"},
    "vscode": {"config/Code/User/mcp.json": COMMENTED},
    "codex": {".codex/config.toml": TOML},
}


@pytest.fixture
def user(tmp_path, monkeypatch, cache):
    folder = tmp_path / "a user"
    monkeypatch.setenv("EDWARD_CACHE", str(cache))
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("EDWARD_HOME", str(folder / "edward's"))
    monkeypatch.setenv("EDWARD_MIND", "diary")
    monkeypatch.setattr("platformdirs.user_config_path", lambda roaming: folder / "config")
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def run(user):
    return lambda *words: CliRunner().invoke(root, words, catch_exceptions=False).output


def write(user, files):
    for name, text in files.items():
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        (user / name).write_bytes(text.encode())


def read(user):
    return {
        str(path.relative_to(user)): path.read_bytes().decode() for path in user.rglob("*") if path.is_file()
    }


def servers(user, client):
    name = next(iter(SETTINGS[client]))
    settings = (tomllib.loads if client == "codex" else jsonc.load)(read(user)[name])
    return next(settings[key] for key in ("mcpServers", "servers", "mcp_servers") if key in settings)


@pytest.mark.parametrize("client", ["claude-desktop", "vscode"])
def test_on_macos_the_files_go_under_application_support(run, user, client, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(user / ".config"))
    run("install", client)
    assert (
        len(list(user.glob("Library/Application Support/**/*.json"))) == 1 and not (user / ".config").exists()
    )


@pytest.mark.parametrize("client", SETTINGS)
def test_installing_twice_makes_one_entry_and_uninstalling_leaves_what_was_there(run, user, client):
    write(user, SETTINGS[client])
    others = servers(user, client)
    shown = run("install", client)
    once = read(user)
    assert "already" in run("install", client) and read(user) == once
    now, workspace = servers(user, client), ["--project", "${workspaceFolder}"] * (client == "cursor")
    assert now.pop("edward")["args"][3:] == ["mcp", "--mind", "agents", *workspace] and now == others
    assert '"agents"' in shown and OTHER["env"]["API_KEY"] not in shown
    run("uninstall", client)
    assert read(user) == SETTINGS[client]


@pytest.mark.parametrize("client", SETTINGS)
def test_a_client_with_no_settings_yet(run, user, client):
    run("uninstall", client), run("install", client, "--dry-run")
    assert read(user) == {}
    run("install", client)
    assert list(servers(user, client)) == ["edward"]


def test_naming_a_mind_replaces_the_entries_and_keeps_the_users_own_variables(run, user):
    write(
        user, {".claude.json": '{"mcpServers": {"edward": {"command": "old", "env": {"EDWARD_PORT": "1"}}}}'}
    )
    run("install", "claude-code"), run("--mind", "work", "install", "claude-code")
    server = servers(user, "claude-code")["edward"]
    assert server["args"][-1] == "work" and server["env"]["EDWARD_PORT"] == "1"
    hooks = json.loads(read(user)[".claude/settings.json"])["hooks"]
    assert list(hooks) == ["SessionStart", "UserPromptSubmit", "Stop"]
    assert all(group["hooks"][0]["command"].endswith("--mind work") for [group] in hooks.values())


def test_the_installed_hook_runs_in_a_shell(run, user, call, mind, url, token):
    odd = f"{mind}'s $(mind)"
    call("POST /notes", mind=odd, text="Use pnpm here")
    run("install", "claude-code", "--mind", odd)
    [group] = json.loads(read(user)[".claude/settings.json"])["hooks"]["SessionStart"]
    event = json.dumps({"hook_event_name": "SessionStart", "session_id": "one", "cwd": "/"})
    environment = {"EDWARD_URL": url, "EDWARD_TOKEN": token}
    said = subprocess.check_output(
        group["hooks"][0]["command"], shell=True, input=event, env=environment, text=True
    )
    assert "Use pnpm here" in said


def test_a_linked_file_stays_a_link_with_its_mode(run, user):
    write(user, {"dotfiles/mcp.json": "{}", ".cursor/rules": ""})
    (user / "dotfiles/mcp.json").chmod(0o640)
    (link := user / ".cursor/mcp.json").symlink_to(user / "dotfiles/mcp.json")
    run("install", "cursor")
    assert link.is_symlink() and link.stat().st_mode & 0o777 == 0o640 and "edward" in link.read_text()


@pytest.mark.parametrize("broken", ['{"hooks": ', "[]", '{"hooks": []}', '{"hooks": {"Stop": ["a"]}}'])
def test_a_broken_file_is_named_and_no_file_is_changed(run, user, broken):
    write(user, {".claude/settings.json": broken})
    with pytest.raises(BadInput, match=r"settings\.json cannot be read"):
        run("install", "claude-code")
    assert read(user) == {".claude/settings.json": broken}


@given(
    st.dictionaries(st.sampled_from(["a", "b", "//", '"}']), st.text(',/*"}\\', max_size=4)),
    st.sampled_from(["a", "b", "new"]),
    st.sampled_from([None, {"x": [1]}]),
    st.lists(st.sampled_from(["", " ", "\n", "// c,\n", "/* }, */"]), min_size=4, max_size=4),
    st.booleans(),
)
def test_an_edit_changes_one_member_whatever_the_layout(members, key, value, gaps, trailing):
    rows = [f"{gaps[0]}{json.dumps(name)}: {json.dumps(held)}{gaps[1]}" for name, held in members.items()]
    text = "{" + f",{gaps[2]}".join(rows) + "," * (trailing and bool(rows)) + gaps[3] + "}"
    edited = jsonc.edit(text, [key], value)
    assert jsonc.load(edited) == {
        name: held for name, held in (members | {key: value}).items() if held is not None
    }
    assert edited.count("// c,") == text.count("// c,")
