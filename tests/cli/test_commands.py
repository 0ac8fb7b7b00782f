import json
import re

import pytest

from edward.cli import root

ESCAPE = "apple \x1b]0;owned\x07\x1b[2J bread"


def test_piped_lines_are_stored_and_commands_run_between_them(edward, call):
    typed = "I got the job!\n\n/vad 0.1 0.9 0.2\nThe job fell through\n"
    typed += "/recall who's got the job -k 1\n//etc is a folder\n/quit\nnever"
    shown = edward(input=typed).stdout
    assert "V +0." in shown and "V -0." in shown and "now a Memory" in shown and "brings to mind" in shown
    lines = call("GET /lines", oldest_first=True)["lines"]
    assert [line["text"] for line in lines] == ["I got the job!", "The job fell through", "/etc is a folder"]
    assert lines[1]["vad"] == {"valence": 0.1, "arousal": 0.9, "dominance": 0.2}


def test_a_mistake_in_the_repl_is_reported_and_the_rest_goes_on(edward, call, mind):
    done = edward(
        input=f"/nonsense\n/vad 2 2 2\n/think\n/help\n/mind {mind}-2\n/sign-ins\nkept\n", check=False
    )
    assert (done.returncode, done.stderr.count("Error: ")) == (1, 3)
    assert "/snapshot" in done.stdout
    assert call("GET /status", mind=f"{mind}-2")["lines"] == 1


def test_a_project_given_as_a_path_is_the_same_when_storing_and_recalling(edward, tmp_path):
    edward("ingest", "The van is blue", "--project", ".", cwd=tmp_path)
    assert "van is blue" in edward("recall", "van", "--project", ".", cwd=tmp_path).stdout


def test_the_mind_can_be_named_before_or_after_the_command(edward, mind):
    edward("--mind", f"{mind}-2", "ingest", "héllo 我", env={"LANG": "C", "LC_ALL": "C"})
    assert (
        json.loads(edward("snapshot", "--mind", f"{mind}-2", "--json").stdout)["last"]["text"] == "héllo 我"
    )
    assert "no mind named" in edward("status").stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ingest", " "], "is empty"),
        (["ingest", "a", "--valence", "2"], "between 0 and 1"),
        (["ingest", "a", "--at", "soonish"], "ISO 8601"),
        (["forget", "no-such-id"], "No line has the id"),
    ],
)
def test_bad_input_gets_one_sentence_and_a_failing_exit(edward, words, cause):
    done = edward(*words, check=False)
    assert done.returncode == 1
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_deleting_more_than_named_ids_needs_a_yes(edward, tell, call, mind):
    tell("apple bread", "apple cider", "dates")
    for words in (["forget", "--query", "apple"], ["minds", "reset", mind]):
        assert "--yes" in edward(*words, check=False).stderr
    assert call("GET /status")["lines"] == 3
    assert "Forgot 2 lines" in edward("forget", "--query", "apple", "--yes").stdout


def test_each_listing_shows_its_things_and_no_terminal_escape(edward, tell, call):
    [id_] = tell(ESCAPE, speaker="\x1b[31mBen")
    tell("apple bread cider", "cider bread dates")
    moment = call("GET /moments")["moments"][0]["id"]
    expected = {
        "/learn Home -> Park\x1b[2J --name Walk": "Home → Park",
        "/sleep": "Regions",
        "/regions": "Concepts",
        "/paths": "Walk",
        "/moments": moment,
        f"/moments show {moment}": "\\x1b]0;owned",
        f"/edit {id_} --valence 0.2": id_,
        "/associations aple": "a near spelling",
        "/think apple --depth 2": "apple → ",
        "/next apple": "probability",
        "/concepts set apple --importance 0.9": "0.90",
        "/minds": "in use",
        "/rebuild": "Rebuilt 4 lines",
    }
    shown = edward(input="\n".join(expected)).stdout
    assert [part for part in expected.values() if part not in shown] == []
    assert "\x1b" not in shown and "\x07" not in shown


def test_help_lists_every_command_once_with_the_everyday_ones_first(edward):
    shown = edward("--help", env={"COLUMNS": "80"}).stdout.partition("Every day:")[2]
    listed = re.findall(r"^  ([a-z-]+)  ", shown, re.MULTILINE)
    assert listed[:3] == ["ingest", "ask", "recall"]
    assert sorted(listed) == root.list_commands(None)
    assert "..." not in shown


def test_a_shell_completes_commands_and_options(edward):
    def completed(words):
        asked = {
            "_EDWARD_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        return edward(env=asked).stdout.split()

    assert "_EDWARD_COMPLETE=bash_complete" in edward("completion", "bash").stdout
    assert (completed("edward reca"), completed("edward recall --bud")) == (
        ["plain,recall"],
        ["plain,--budget"],
    )
