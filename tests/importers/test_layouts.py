"""What lies around a file says whose words it holds."""

import io
import json
import zipfile

import pytest

from edward.importers.entries import Reason

TURN = {"type": "user", "uuid": "u", "parentUuid": None, "sessionId": "s", "cwd": "/home/ida/my-shop"}
TRANSCRIPT = json.dumps(TURN | {"message": {"role": "user", "content": "Fix the cart"}})
TELEGRAM = json.dumps({"id": 1, "messages": [{"id": 1, "from": "Ana", "from_id": "user2", "text": "My CV"}]})
CLAUDE = json.dumps([{"uuid": "c", "chat_messages": [{"uuid": "m", "sender": "human", "text": "Hello"}]}])
PROJECT = json.dumps(
    {"uuid": "p", "description": "Mine", "docs": [{"filename": "a", "content": "I live in Oslo"}]}
)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture(params=["folder", "zip"])
def read_export(request, read, read_paths, tmp_path):
    def read_export(members):
        if request.param == "zip":
            return read(zipped(members), "export.zip")
        for name, content in members.items():
            (path := tmp_path / "export" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paths(tmp_path / "export")

    return read_export


@pytest.mark.parametrize(
    "copy",
    [
        "logseq/bak/journals/2023_05_04/2023-06-09T08_12_44.123Z.Desktop.md",
        "logseq/version-files/local/journals/2023_05_04/1.md",
        "Backups/2023_05_04.md",
        "_backup/2023-06-01/journals/2023_05_04.md",
        "journals/2023_05_04.sync-conflict-20230609-081244-ABCDEFG.md",
        "journals/2023_05_04 (Ida's conflicted copy 2023-06-09).md",
    ],
)
def test_old_copies_of_pages_stay_out(read_export, copy):
    current = {"logseq/config.edn": "{}", "journals/2023_05_04.md": "- I live in Bergen."}
    found = read_export(current | {copy: "- I live in Tromso."})
    assert (found.texts, found.times, found.formats) == (["- I live in Bergen."], ["2023-05-04"], ["logseq"])
    assert Reason.OLD_COPY in found.left_out


def test_notes_about_backups_are_no_old_copies(read_export):
    assert len(read_export({"Backups/NAS.md": "Runs on Sundays", "Garden.md": "Beans"}).texts) == 2


def test_logseq_keeps_the_words_and_loses_its_bookkeeping(read_export):
    page = (
        "tags:: [[trips]]\n\n- DONE Book [[Hytte]]\n  id:: "
        "64a1f2aa-0000-4000-8000-000000000000\n  collapsed:: true\n"
        "  :LOGBOOK:\n  CLOCK: [2023-05-04 Thu 10:00:00]\n  :END:\n\t- cost:: 900\n-"
    )
    (event,) = read_export({"logseq/config.edn": "{}", "pages/Norway___2023.md": page}).events
    assert event["text"] == "tags:: trips\n\n- DONE Book Hytte\n\t- cost:: 900"
    assert event["metadata"]["tags"] == ["trips", "Norway/2023"]


def test_claude_codes_memory_is_the_assistants_note_of_its_project(read_export):
    found = read_export(
        {
            "-home-ida-my-shop/s.jsonl": TRANSCRIPT,
            "-home-ida-my-shop/memory/db.md": "---\ntype: feedback\n---\nUse staging. Password: madeUpPw9x",
            "-home-ida-my-shop/s/subagents/agent-1.meta.json": '{"description": "I am allergic to nuts"}',
            "-home-ida-my-shop/s/tool-results/out.txt": "I live in Oslo",
        }
    )
    note = next(event for event in found.events if event["speaker"] == "assistant")
    assert sorted(found.texts) == ["Fix the cart", "Use staging. Password: [secret]"]
    assert (note["project"], note["kind"]) == ("/home/ida/my-shop", "preference")
    assert set(found.left_out) == {Reason.TOOL}


def test_a_memory_without_transcripts_still_has_its_project(read, tmp_path):
    (shop := tmp_path.resolve() / "my.shop").mkdir()
    name = "".join(letter if letter.isalnum() else "-" for letter in str(shop))
    assert read("Use pnpm", f"{name}/memory/tools.md").events[0]["project"] == str(shop)


@pytest.mark.parametrize(
    ("members", "kept", "reason"),
    [
        ({"result.json": TELEGRAM, "files/cv.txt": "I live in Oslo"}, "My CV", Reason.ATTACHMENT),
        ({"conversations.json": CLAUDE, "projects/p.json": PROJECT}, "Hello", Reason.PROJECT),
        (
            {
                "WhatsApp Chat with Ana.txt": "13/01/24, 10:00 - Ana: cv.txt (file attached)\nMine",
                "cv.txt": "I",
            },
            "Mine",
            Reason.ATTACHMENT,
        ),
        (
            {
                "User Online Activity/Conversations_1-chatgpt-0001.zip": zipped(
                    {"conversations.json": CLAUDE}
                ),
                "User Online Activity/Files_1.zip": zipped({"cv.txt": "I live in Oslo"}),
                "User Profile/about.csv": "text\nPlus plan",
            },
            "Hello",
            Reason.ATTACHMENT,
        ),
    ],
)
def test_what_an_export_carries_beside_its_chats_is_not_the_users(read_export, members, kept, reason):
    found = read_export(members)
    assert (found.texts, found.problems) == ([kept], [])
    assert reason in found.left_out


def test_a_manifest_is_named_for_what_it_is(read):
    manifest = {"data_files": [{"filename": "conversations-000.zip", "export_url": "https://example.org/1"}]}
    assert "manifest of an export" in read(manifest, "manifest-1.json").problems[0].reason


def test_zips_within_a_zip_share_its_limit(read):
    inner = zipped({"a.txt": "a" * 30_000_000})
    found = read(
        zipped(
            {"1.zip": zipped({"deep.zip": inner, "b.py": ""}), "2.zip": zipped({"a.txt": "a" * 51_000_000})}
        ),
        "x.zip",
    )
    assert ["two deep" in found.problems[0].reason, "over its limit" in found.problems[1].reason] == [
        True,
        True,
    ]


def test_slack_names_its_members_and_shows_its_links(read_export):
    def message(second, text, **more):
        return {"type": "message", "user": "U1", "ts": f"170000000{second}.000100", "text": text} | more

    day = [
        message(1, "<@U1> has joined the channel", subtype="channel_join"),
        message(
            2, "<@U2> see <https://a.org/?x=1&amp;y=2|the plan> in <#C1|ops>, <http://b.org|b.org> <!here>"
        ),
        message(3, "", files=[{"name": "a.png"}]),
    ]
    users = [{"id": "U1", "name": "ana", "real_name": "Ana Ruiz"}, {"id": "U2", "name": "ben"}]
    members = {"users.json": users, "channels.json": [{"name": "ops"}], "ops/2023-11-14.json": day}
    found = read_export({name: json.dumps(content) for name, content in members.items()})
    assert found.texts == ["@ben see the plan (https://a.org/?x=1&y=2) in #ops, b.org @here"]
    assert (found.speakers, found.events[0]["episode"]) == (["Ana Ruiz"], "slack ops")
    assert found.left_out == [Reason.ACCOUNT, Reason.ACCOUNT, Reason.NOTICE, Reason.MEDIA]
