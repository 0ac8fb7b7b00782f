"""Arbitrary speakers and messages, written as each app writes them, come back unchanged."""

import csv
import html
import io
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edward.exports.readable import csv_rows, markdown_days
from edward.importers.formats import FORMATS
from edward.model import Line

START = datetime(2024, 3, 13, 9, tzinfo=UTC)
AWKWARD = (
    "148.50|18:30|12.03.2024|2024-03-31|1961|hytte.no|plan.pdf|Edith <edith@example.org>|(see above)|<3|[sic]"
    "|https://maps.google.com/?q=Elm+Street+4"
    "|map: https://maps.google.com/?q=51.5,-0.1|<b>|a < b > c|&amp;|50%"
    '|`[[ -f a ]]`|`%% x %%`|*so*|_it_|#2|@ana|\\n|C:\\new|"so"|“so”|it\'s|/healthz|{x}|=1+2|![x](y)'
    "|Zoë|🙂|日本語"
    "|שלום|was deleted|image|omitted|【lemon】|--|(file)|;|,"
)
words = st.sampled_from(AWKWARD.split("|")) | st.text(
    st.characters(categories=["L", "N"]), min_size=1, max_size=6
)
rows = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(["We paid", "Meet at", "Über", "Look"]),
    st.lists(words, max_size=4),
)
texts = st.lists(rows, min_size=1, max_size=3).map("\n".join)
names = st.sampled_from(
    [
        "Ana",
        "Zoë O'Neil",
        'Bob "Bobby',
        "Tom 6'2\"",
        "Mum :)",
        "Dr. Ode (work)",
        "+1 202 555 0142",
        "«Rui",
        "李 🙂",
    ]
)
chats = st.lists(st.tuples(names, texts), min_size=1, max_size=4)


def when(number):
    return START + timedelta(days=number)


def turns(said):
    return [(number, ("user", "assistant")[number % 2], text) for number, (_, text) in enumerate(said)]


def each(said):
    return [(number, when(number), name, text) for number, (name, text) in enumerate(said)]


def chatgpt(said):
    mapping = {
        str(n): {
            "parent": str(n - 1),
            "message": {
                "id": str(n),
                "author": {"role": role},
                "create_time": when(n).timestamp(),
                "content": {"content_type": "text", "parts": [text]},
            },
        }
        for n, role, text in turns(said)
    }
    return [{"id": "c", "mapping": mapping}]


def claude_ai(said):
    messages = [
        {"uuid": str(n), "parent_message_uuid": str(n - 1), "sender": role.replace("user", "human")}
        | {"text": text, "created_at": when(n).isoformat()}
        for n, role, text in turns(said)
    ]
    return [{"uuid": "c", "chat_messages": messages}]


def claude_code(said):
    return tuple(
        {"type": role, "uuid": str(n), "sessionId": "s", "timestamp": when(n).isoformat()}
        | {"message": {"role": role, "content": text}}
        for n, role, text in turns(said)
    )


def android(said, media=""):
    return "".join(f"{at:%d/%m/%Y, %H:%M} - {name}: {media}{text}\n" for _, at, name, text in each(said))


def ios(said, mark="", media=""):
    return "".join(
        f"[{at:%d/%m/%Y, %H:%M:%S}] {name}: {mark}{text}{media}\r\n" for _, at, name, text in each(said)
    )


def telegram(said):
    messages = [
        {"id": n, "date_unixtime": str(int(at.timestamp())), "from": name, "from_id": "user2", "text": [text]}
        for n, at, name, text in each(said)
    ]
    return {"id": 1, "messages": messages}


def messenger(said):
    def bytewise(text):
        return text.encode().decode("latin-1")

    messages = [
        {"sender_name": bytewise(name), "timestamp_ms": int(at.timestamp() * 1000), "content": bytewise(text)}
        for _, at, name, text in reversed(each(said))
    ]
    return {"participants": [], "messages": messages, "thread_path": "inbox/ana_1"}


def slack(said):
    return [
        {"type": "message", "ts": f"{at.timestamp():.6f}", "user": "U1", "user_profile": {"real_name": name}}
        | {"text": html.escape(text, quote=False)}
        for _, at, name, text in each(said)
    ]


def discord(said):
    messages = [
        {"id": str(n), "type": "Default", "timestamp": at.isoformat(), "content": text}
        | {"author": {"name": "handle", "nickname": name}}
        for n, at, name, text in each(said)
    ]
    return {"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": messages}


def dayone(said):
    entries = [
        {"uuid": str(n), "creationDate": at.isoformat(), "text": re.sub(r"([\\.!()\[\]*_#-])", r"\\\1", text)}
        for n, at, _, text in each(said)
    ]
    return {"entries": entries}


def journey(said):
    return [
        {"id": str(n), "date_journal": int(at.timestamp() * 1000), "type": "html"}
        | {"text": "".join(f'<p dir="auto">{html.escape(row)}</p>' for row in text.split("\n"))}
        for n, at, _, text in each(said)
    ]


def table(header, cells):
    written = io.StringIO()
    csv.writer(written).writerows([header.split(","), *cells])
    return written.getvalue()


def daylio(said):
    cells = [
        (at.date(), "09:00", "good", "work", "", html.escape(text).replace("\n", "<br>") + "<br>")
        for _, at, _, text in each(said)
    ]
    return table("full_date,time,mood,activities,note_title,note", cells)


def mem0(said):
    return [{"id": str(n), "memory": text, "created_at": at.isoformat()} for n, at, _, text in each(said)]


def own_lines(said):
    return [Line(str(n), text, at, speaker=name) for n, at, name, text in each(said)]


# For each way of writing: the format, the file's name, who speaks, and the writer.
NAMED, ROLES, DIARIST = "named", "roles", "diarist"
WRITERS = {
    "chatgpt": ("chatgpt", "a.json", ROLES, chatgpt),
    "claude-ai": ("claude-ai", "a.json", ROLES, claude_ai),
    "claude-code": ("claude-code", "a.jsonl", ROLES, claude_code),
    "android": ("whatsapp", "WhatsApp Chat.txt", NAMED, android),
    "android-omitted": (
        "whatsapp",
        "WhatsApp Chat.txt",
        NAMED,
        lambda said: android(said, "<Media omitted>\n"),
    ),
    "android-attached": (
        "whatsapp",
        "WhatsApp Chat.txt",
        NAMED,
        lambda said: android(said, "IMG-20240313-WA0001.jpg (file attached)\n"),
    ),
    "ios-marked": ("whatsapp", "_chat.txt", NAMED, lambda said: ios(said, mark="\u200e")),
    "ios-omitted": ("whatsapp", "_chat.txt", NAMED, lambda said: ios(said, media=" \u200eimage omitted")),
    "ios-attached": (
        "whatsapp",
        "_chat.txt",
        NAMED,
        lambda said: ios(said, media=" \u200e<attached: 00000012-PHOTO-2024.jpg>"),
    ),
    "telegram": ("telegram", "a.json", NAMED, telegram),
    "messenger": ("messenger", "a.json", NAMED, messenger),
    "slack": ("slack", "a.json", NAMED, slack),
    "discord": ("discord", "a.json", NAMED, discord),
    "dayone": ("dayone", "a.json", DIARIST, dayone),
    "journey": ("journey", "a.json", DIARIST, journey),
    "daylio": ("daylio", "a.csv", DIARIST, daylio),
    "mem0": ("mem0", "a.json", DIARIST, mem0),
    "jsonl": (
        "jsonl",
        "a.jsonl",
        NAMED,
        lambda said: tuple(
            {"at": str(at), "speaker": name, "text": text} for _, at, name, text in each(said)
        ),
    ),
    "csv": ("csv", "a.csv", NAMED, lambda said: "".join(csv_rows(own_lines(said)))),
    "edward-markdown": (
        "edward-markdown",
        "a.md",
        NAMED,
        lambda said: "\n".join(page for _, page in markdown_days(own_lines(said))),
    ),
    "jrnl": (
        "jrnl",
        "a.txt",
        DIARIST,
        lambda said: "".join(f"[{at:%Y-%m-%d %H:%M}] {text}\n\n" for _, at, _, text in each(said)),
    ),
    "markdown": (
        "markdown",
        "a.md",
        DIARIST,
        lambda said: (
            "".join(f"## {at:%Y-%m-%d %H:%M}\n{text}\n\n" for _, at, _, text in each(said)) + "## 2025-01-01"
        ),
    ),
    "text": (
        "text",
        "a.txt",
        DIARIST,
        lambda said: "".join(f"{at:%Y-%m-%d}\n\n{text}\n\n" for _, at, _, text in each(said)),
    ),
}
seeded = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("way", WRITERS)
@seeded
@given(said=chats)
def test_what_was_written_is_read_back(read, way, said):
    known, name, who, write = WRITERS[way]
    found = read(write(said), name)
    assert (found.formats, found.problems) == ([known], [])
    assert found.texts == [text for _, text in said]
    assert [at[:10] for at in found.times] == [str(when(number).date()) for number in range(len(said))]
    speakers = {NAMED: [name for name, _ in said], ROLES: [role for _, role, _ in turns(said)]}
    assert [speaker or "user" for speaker in found.speakers] == speakers.get(who, ["user"] * len(said))
    assert len(set(found.ids)) == len(said)


@pytest.mark.parametrize("name", ["vault/note.md", "graph/pages/note.md", "-home-ida-shop/memory/note.md"])
@seeded
@given(text=texts, code=st.sampled_from(["[[ -f a ]]", "%% x %%\n\n\n\n[[a|b]]", "<!-- x -->", "id:: 7"]))
def test_a_note_and_its_code_are_read_back(read, name, text, code):
    read("{}", "graph/logseq/config.edn")
    indented = code.replace("\n", "\n   ")
    note = f"{text}\n\n~~~\n{code}\n~~~\n\n1. First\n   ```sh\n   {indented}\n   ```\n\n{text}"
    assert read(note, name).texts == [note]


@seeded
@given(said=st.lists(texts, min_size=1, max_size=3))
def test_observations_are_read_back(read, said):
    entity = {"type": "entity", "name": "Ana", "entityType": "person", "observations": said}
    assert read(json.dumps(entity)).texts == [f"Ana: {text}" for text in said]


def test_every_format_is_covered():
    by_other_tests = {"logseq", "claude-code-memory", "mcp-memory"}
    assert {known for known, *_ in WRITERS.values()} | by_other_tests == {known.NAME for known in FORMATS}
