"""Whatever a file holds, reading it gives events and problems, and never a traceback.

EDWARD_FUZZ_EXAMPLES makes the run longer.
"""

import copy
import io
import json
import os
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edward.importers.entries import UNKNOWN_TIME, Entry, Options, Problem
from edward.importers.files import Files
from edward.importers.formats import FORMATS

quick = settings(
    max_examples=int(os.environ.get("EDWARD_FUZZ_EXAMPLES", "30")), suppress_health_check=list(HealthCheck)
)

AT = "2024-03-31T18:30:00Z"
PROMPT = {"id": "m", "author": {"role": "user"}, "content": {"content_type": "text", "parts": ["Snow"]}}
BLOCKS = [{"type": "text", "text": "Snow"}]
MESSAGE = {"id": 1, "date_unixtime": "1711909800", "from": "Ana", "from_id": "user1", "text": ["Snow"]}
TURN = {"type": "user", "uuid": "u", "parentUuid": None, "sessionId": "s", "cwd": "/shop", "timestamp": AT}
# A tuple is written as JSON Lines, and a list or a dict as JSON.
SAMPLES = {
    "chatgpt.json": [
        {
            "id": "c",
            "title": "Winter",
            "current_node": "m",
            "mapping": {"m": {"parent": None, "message": PROMPT | {"create_time": 1711909800}}},
        }
    ],
    "claude-ai.json": [
        {
            "uuid": "c",
            "name": "Winter",
            "chat_messages": [{"uuid": "m", "sender": "human", "created_at": AT, "content": BLOCKS}],
        }
    ],
    "claude-code.jsonl": (TURN | {"message": {"role": "user", "content": BLOCKS}},),
    "telegram.json": {
        "personal_information": {"user_id": 1},
        "chats": {"list": [{"id": 7, "name": "Ana", "messages": [MESSAGE]}]},
    },
    "messenger.json": {
        "messages": [{"sender_name": "Ana", "timestamp_ms": 1711909800000, "content": "Snow"}]
    },
    "slack.json": [{"type": "message", "user": "U1", "ts": "1711909800.000100", "text": "<@U1> <a|b> &lt;"}],
    "discord.json": {
        "guild": {"id": "1"},
        "channel": {"id": "2"},
        "messages": [{"id": "3", "timestamp": AT, "content": "Snow", "author": {"name": "ana"}}],
    },
    "journey.json": {"id": "1", "date_journal": 1711909800000, "type": "html", "text": "<p>Snow<![x</p>"},
    "daylio.csv": "full_date,time,mood,activities,note\n2024-03-31,18:30,rad,ski | friends,Snow<br>fell\n",
    "edward-markdown.md": "# 2024-03-31\n\n**18:30 Ana**\n\n> Snow\n\n<!-- id=1&at=2024-03-31T18:30Z -->",
    "dayone.json": {
        "entries": [
            {
                "uuid": "A",
                "creationDate": AT,
                "timeZone": "Europe/Oslo",
                "text": "Snow",
                "tags": ["winter"],
                "location": {"placeName": "Oslo"},
            }
        ]
    },
    "mcp-memory.jsonl": (
        {"type": "entity", "name": "Ana", "entityType": "person", "observations": ["Likes snow"]},
        {"type": "relation", "from": "Ana", "to": "Choir", "relationType": "sings_in"},
    ),
    "mem0.json": {
        "results": [
            {"id": "1", "memory": "Snow", "user_id": "ana", "run_id": "r", "created_at": AT, "metadata": {}}
        ]
    },
    "jsonl.jsonl": (
        {"id": "1", "text": "Snow", "speaker": "Ana", "at": AT, "vad": {"valence": 1}, "metadata": {"n": 1}},
        {"text": "Thaw", "tags": ["spring"], "place": "Oslo"},
    ),
    "whatsapp.txt": "31/03/2024, 18:30 - Ana: Snow\nat last\n31/03/2024, 6:31 pm - Ben: <Media omitted>\n",
    "csv.csv": 'date,speaker,text,metadata\n31.03.2024 18:30,Ana,"Snow,\nrain",{}\n1711909800,Ben,Sun,\n',
    "jrnl.txt": "[2024-03-31 18:30] Snow. *\n@ana\n\n[2024-04-01 07:45:00 PM] Thaw.\n",
    "markdown.md": "---\ndate: 2024-03-31\ntags: [winter]\n---\n# Snow\n[[Ana Ruiz|Ana]] %%hid%% #ice\n",
    "text.txt": "Sunday, 2nd September 1666\n\nA fire.\n\nSeptember 3\n25/12/2023: Snow.\n",
}

scraps = st.binary(max_size=6) | st.sampled_from(
    [b"\xff\xfe", b"\xef\xbb\xbf", b"\0", b"\r", b"\n", b'"', b"\\ud800", b"1e999", b"9" * 30, b"[" * 2000]
)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
    | st.sampled_from(["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "1e999999999", "m"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "type"]), inner),
    max_leaves=3,
)


def written(sample):
    if isinstance(sample, tuple):
        return "\n".join(map(json.dumps, sample)).encode()
    return (sample if isinstance(sample, str) else json.dumps(sample)).encode()


def zipped(name, content, method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        start, scrap = draw(st.integers(0, len(content))), draw(scraps)
        content = content[:start] + scrap + content[start + draw(st.sampled_from([len(scrap), 0, 9, 9999])) :]
    return content


@st.composite
def reshaped(draw, sample):
    """Still JSON, with any other value in one place."""

    def places(holder):
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            yield holder, key
            if isinstance(value, dict | list):
                yield from places(value)

    changed = copy.deepcopy(list(sample) if isinstance(sample, tuple) else sample)
    holder, key = draw(st.sampled_from(list(places(changed))))
    holder[key] = draw(values)
    return written(type(sample)(changed))


def read_soundly(name, content):
    """The formats found and the events read. Each event can be sent, and each problem has a reason."""
    with closing(Files(Options(UTC))) as files:
        files.add_upload(lambda: io.BytesIO(content), name)
        items = list(files.read())
    assert all(item.reason for item in items if isinstance(item, Problem))
    events = [item.event for item in items if isinstance(item, Entry)]
    for event in events:
        assert event["id"] and event["text"].strip()
        assert event["at"] == UNKNOWN_TIME or datetime.fromisoformat(event["at"])
        assert json.loads(json.dumps(event, ensure_ascii=False, allow_nan=False).encode()) == event
    return list(files.formats), events


def test_each_format_has_a_sample_that_it_reads():
    found = [read_soundly(name, written(sample)) for name, sample in SAMPLES.items()]
    known_by_their_folder = {"logseq", "claude-code-memory"}
    read = {formats[0] for formats, events in found if events}
    assert read | known_by_their_folder == {known.NAME for known in FORMATS}


@pytest.mark.parametrize("name", ["a", "a.txt", "a.md", "a.json", "a.csv"])
@quick
@given(content=st.binary() | st.builds(str.encode, st.text(), st.sampled_from(["utf-8", "utf-16"])))
def test_any_bytes_are_read_or_refused(name, content):
    read_soundly(name, content)


@pytest.mark.parametrize("name", SAMPLES)
@quick
@given(data=st.data(), encoding=st.sampled_from(["utf-8", "utf-16"]))
def test_a_damaged_file_is_read_or_refused(name, data, encoding):
    read_soundly(name, data.draw(damaged(written(SAMPLES[name]).decode().encode(encoding))))


@pytest.mark.parametrize("name", [name for name, sample in SAMPLES.items() if not isinstance(sample, str)])
@quick
@given(data=st.data())
def test_json_of_another_shape_is_read_or_refused(name, data):
    read_soundly(name, data.draw(reshaped(SAMPLES[name])))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@quick
@given(data=st.data())
def test_a_damaged_zip_is_read_or_refused(method, data):
    read_soundly("notes.zip", data.draw(damaged(zipped("Café.md", SAMPLES["markdown.md"], method))))
