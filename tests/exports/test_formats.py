import csv
import hashlib
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from edward.exports.dataset import split_of

HOSTILE = ["=1+1", "'@SUM(A1)", "<script>alert(1)</script> ![](http://example.com/a.png)\n# \x1b[31m & red"]


@pytest.fixture
def get(http, mind):
    return lambda format, **more: http.get("/export", params={"mind": mind, "format": format, **more}).content


def test_csv_is_safe_in_a_spreadsheet_and_imports_again(brain, mind, tell, get, http):
    tell(*HOSTILE, at="2024-03-01T23:30:00-08:00")
    rows = list(csv.DictReader(io.StringIO(get("csv").decode("utf-8-sig"))))
    assert [row["text"] for row in rows] == ["'=1+1", "''@SUM(A1)", HOSTILE[2]]
    http.post("/imports/upload", params={"mind": f"{mind}-copy", "name": "a.csv"}, content=get("csv"))
    first, copy = (brain.engine.minds.get(name).timeline.lines.values() for name in (mind, f"{mind}-copy"))
    assert [(line.id, line.text, line.at) for line in first] == [
        (line.id, line.text, line.at) for line in copy
    ]


def test_markdown_has_a_file_for_each_local_day(tell, edward, tmp_path):
    tell({"text": HOSTILE[2], "at": "2024-03-01T23:30:00-08:00"}, {"text": "Some day", "at": "unknown"})
    edward("export", tmp_path / "days", "--format", "markdown")
    assert sorted(path.name for path in (tmp_path / "days").iterdir()) == ["2024-03-01.md", "undated.md"]
    page = (tmp_path / "days/2024-03-01.md").read_text()
    assert page.startswith("# 2024-03-01\n\n**23:30 user**\n\n> \\<script>alert(1)\\</script> !\\[\\](http")


def test_an_export_replaces_no_file_unasked(tell, edward, tmp_path):
    tell("Snow")
    (diary := tmp_path / "diary.md").write_text("Mine")
    assert "--yes" in edward("export", diary, check=False).stderr
    assert diary.read_text() == "Mine"


def test_graphml_is_well_formed_and_has_the_graph(tell, get):
    tell("red kite", HOSTILE[2], speaker="Ana & Ben")
    graph = ElementTree.fromstring(get("graphml"))
    labels = {node.get("id"): node.find("{*}data").text for node in graph.iterfind(".//{*}node")}
    edges = {
        (labels[e.get("source")], e.find("{*}data").text, labels[e.get("target")])
        for e in graph.iterfind(".//{*}edge")
    }
    assert {("kite", "SYNAPSE", "red"), ("red", "CHAIN_NEXT", "kite")} <= edges


def records(archive, name):
    return [json.loads(line) for line in archive.read(name).splitlines()]


def test_a_data_set_keeps_each_moment_on_one_side(tell, get):
    for number in range(30):
        answer = {"text": f"Beyond harbour {number}. Take a coat.", "speaker": "Ben"}
        tell(f"Where is pier {number}?", answer, "🙂", episode=str(number), at="2024-03-01T10:00:00Z")
    archive = zipfile.ZipFile(io.BytesIO(get("dataset")))
    manifest = json.loads(archive.read("manifest.json"))
    for name, listed in manifest["files"].items():
        assert listed == {
            "records": len(records(archive, name)),
            "sha256": hashlib.sha256(archive.read(name)).hexdigest(),
        }
        if name.startswith("tasks/"):
            assert all(name.endswith(f"/{split_of(one['moment'])}.jsonl") for one in records(archive, name))
    chats = [records(archive, f"tasks/chat/{split}.jsonl") for split in manifest["split"]]
    assert sum(map(len, chats)) == 30 > len(chats[0]) > 15
    assert [turn["role"] for turn in chats[0][0]["messages"]] == ["user", "assistant"]
    quality = manifest["quality"]
    assert (quality["duplicates"], quality["empties"], quality["repeated_examples_dropped"]["sentence"]) == (
        29,
        30,
        29,
    )


def test_a_data_set_is_filtered_by_state_and_strength(tell, get, clock):
    tell("red kite", vad={"valence": 0.5, "arousal": 0.3, "dominance": 0.5})
    for week in range(6):
        clock.advance(days=7)
        tell("blue heron", vad={"valence": 0.9, "arousal": 0.9, "dominance": 0.5}, id=str(week))

    def kept(**filters):
        archive = zipfile.ZipFile(io.BytesIO(get("dataset", **filters)))
        synapses = {
            edge["source"] for edge in records(archive, "raw/edges.jsonl") if edge["type"] == "SYNAPSE"
        }
        return {line["text"] for line in records(archive, "raw/lines.jsonl")}, synapses

    assert kept(state=["inactive"])[1] == {"kite"}
    assert kept(state=["active"]) == kept(min_strength=0.5) == ({"blue heron"}, {"blue"})
