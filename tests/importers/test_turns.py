import json
import subprocess

import pytest

from edward.importers.masking import mask_secrets
from edward.importers.projects import project_of
from edward.importers.turns import turn_event


def line(number, speaker, content, **more):
    record = {"type": speaker, "uuid": str(number), "parentUuid": None, "sessionId": "s", "cwd": "/shop"}
    return (
        record
        | {"timestamp": "2026-07-14T09:00:00Z", "message": {"role": speaker, "content": content}}
        | more
    )


def test_a_transcript_and_a_hook_make_the_same_events(read):
    transcript = read(
        (
            line(1, "user", "<command-name>/review</command-name>\n<command-args>the cart</command-args>"),
            line(2, "user", "Hidden", isMeta=True),
            line(3, "user", [{"type": "tool_result", "content": "output"}]),
            line(4, "assistant", [{"type": "text", "text": "Set DB_PASSWORD=hunter2 first.\n"}]),
            line(5, "user", "/tmp is full<system-reminder>\nhidden</system-reminder>"),
        )
    )
    live = [
        ("user", "/review the cart"),
        ("assistant", "Set DB_PASSWORD=hunter2 first."),
        ("user", "/tmp is full"),
    ]
    at = {"at": "2026-07-14T09:00:00+00:00"}
    assert transcript.events == [turn_event("s", "/shop", *turn) | at for turn in live]
    assert transcript.texts == ["the cart", "Set DB_PASSWORD=[secret] first.", "/tmp is full"]


def test_words_said_twice_are_two_lines_but_a_copied_record_is_one(read):
    records = [line(1, "user", "ok"), line(1, "user", "ok"), line(2, "user", "ok")]
    transcript = read("\n".join(map(json.dumps, records)) + '\n{"type": "assist')
    assert len(transcript.ids) == len(set(transcript.ids)) == 2
    assert not transcript.problems
    assert (
        read((line(1, "user", "ok", sessionId="fork", forkedFrom={"sessionId": "s"}),)).ids
        == transcript.ids[:1]
    )


def test_a_worktree_counts_as_its_repository(tmp_path):
    shop = tmp_path.resolve() / "shop"
    (shop / "src").mkdir(parents=True)
    git = ["git", "-C", shop, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for command in (["init"], ["commit", "--allow-empty", "-m", "Start"], ["worktree", "add", "../fix"]):
        subprocess.run(git + command, check=True, capture_output=True)
    folders = (shop / "src", tmp_path / "fix", shop / ".claude/worktrees/gone")
    assert {project_of(str(folder)) for folder in folders} == {str(shop)}


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("use ", "ghp_" + "a1" * 18, " now"),
        ("id ", "AKIA" + "Q7" * 8, ""),
        ("key ", "sk-ant-" + "api03-" + "Ab3_" * 12, "."),
        ("aws_secret_access_key = ", "aB3/" * 10, ""),
        ("postgres://app:", "s3cr@t!", "@db/shop"),
        ('{"password": "', "correct horse", '"}'),
        ("my password is ", "hunter2", ", sadly"),
        ("password: ", "swordfish", "\nuser: ana"),
        ("- **Password:** ", "madeUpPw9x", "\n"),
        ("- **API key**: `", "madeUp0123456789", "`"),
        ("DB_PASSWORD    = ", "madeUpPw9x", ""),
        ("<b>Password:</b> ", "madeUpPw9x", "</p>"),
        ("<password>", "madeUpPw9x", "</password>"),
        ("token: '", "aB3x9." * 300, "'"),
        ("| Password | ", "madeUpPw9x", " |"),
        ("authorization: BEARER ", "a1b2" * 8, ""),
        ("psql --password ", "swordfish", " shop"),
        ("https://discord.com/api/webhooks/", "123456789012/" + "aB3_" * 9, " is ours"),
        ("https://example.org/?token=", "a1b2" * 5, "&page=2"),
        ("Authorization: Bearer ", "a1b2" * 8, ""),
        ("", "-----BEGIN " + "PRIVATE KEY-----\nMIIEvQ\nAB==\n-----END PRIVATE KEY-----", "\nthanks"),
    ],
)
def test_secrets_are_masked(before, secret, after):
    assert mask_secrets(before + secret + after) == f"{before}[secret]{after}"


@pytest.mark.parametrize(
    "text",
    [
        "The secret is 30-minute proofing",
        "Her secret: patience. The token is base64-encoded, and the pass is 2,400m high.",
        "Run it with --password and it asks.",
        "The password is wrong, and the token is expired.",
        "password = os.environ['DB_PASSWORD']",
        "API_KEY=$API_KEY token = base64.b64decode(raw)",
        "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8, see http://localhost:8080/a@b",
        "max_token: 200000 and password: string",
        "pip install scikit-learn sk-learn-is-not-the-name-of-it",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask_secrets(text) == text


def test_a_prompt_that_begins_with_a_slash_is_whole(read):
    prompt = "/healthz returns 500 after each deploy"
    assert (
        read((line(1, "user", prompt),)).texts == [turn_event("s", None, "user", prompt)["text"]] == [prompt]
    )


def test_a_custom_command_is_one_turn_to_the_hook_and_the_transcript(read):
    marked = "<command-name>/deploy</command-name><command-args>to staging</command-args>"
    assert read((line(1, "user", marked),)).ids == [turn_event("s", None, "user", "/deploy to staging")["id"]]


@pytest.mark.parametrize(
    ("content", "origin", "speaker"),
    [
        ("I am allergic to nuts", "peer", "agent"),
        ("I am allergic to nuts", "coordinator", "agent"),
        ('<channel source="telegram" user="Bob">I am allergic to nuts</channel>', "channel", "Bob (channel)"),
        (
            '<teammate-message teammate_id="bob">\nI am allergic to nuts\n</teammate-message>',
            None,
            "bob (agent)",
        ),
        (
            "Another Claude session sent a message:\n<teammate-message>I am allergic to "
            "nuts</teammate-message>\nBe careful.",
            None,
            "agent",
        ),
    ],
)
def test_what_others_sent_to_a_session_is_not_the_users(read, content, origin, speaker):
    transcript = read((line(1, "user", content, origin=origin and {"kind": origin}),))
    assert (transcript.speakers, transcript.texts) == ([speaker], ["I am allergic to nuts"])
    assert origin in ("peer", "coordinator") or turn_event("s", None, "user", content) is None


def test_a_prompt_about_a_channel_element_is_the_users(read):
    prompt = "Why is this feed invalid?\n<channel><title>News</title></channel>"
    assert read((line(1, "user", prompt, origin={"kind": "human"}),)).texts == [prompt]
