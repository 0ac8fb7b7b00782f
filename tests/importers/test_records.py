import pytest

from edward import limits


def test_an_event_passes_through_with_its_own_id(read):
    event = {
        "id": "D1:1",
        "text": " Hi ",
        "speaker": "Ana",
        "at": "2023-05-08T13:56:00-08:00",
        "episode": "1",
    }
    event |= {"vad": {"valence": 0.0, "arousal": 1.0, "dominance": 0.5}, "metadata": {"n": 0}}
    assert read((event | {"unknown": 1},)).events == [event | {"source": "jsonl"}]


def test_bad_records_are_reported_by_line_and_the_rest_go_in(read):
    lines = [
        '{"text": "one"}',
        "{broken",
        "[1]",
        '{"text": "x", "at": "2023-02-30"}',
        '{"id": 1}',
        '{"text": "\\ud800"}',
    ]
    lines += [
        '{"text": "x", "vad": {"valence": 7}}',
        f'{{"text": "{"a" * (limits.LINE_CHARS + 1)}"}}',
        '{"text": "two"}',
    ]
    found = read("\n".join(lines), "events.jsonl")
    assert found.texts == ["one", "two"]
    assert [problem.place[-1] for problem in found.problems] == list("2345678")


@pytest.mark.parametrize(
    "wrap", [tuple, list, lambda records: {"description": "A chat", "messages": records}]
)
def test_records_may_be_lines_or_a_list(read, wrap):
    said = [
        {"role": "system", "content": "Be brief"},
        {"role": "human", "content": "ok"},
        {"role": "user", "content": "ok"},
    ]
    found = read(wrap(said))
    assert (found.texts, found.speakers, len(set(found.ids))) == (["ok", "ok"], ["user", "user"], 2)


@pytest.mark.parametrize(
    "table",
    [
        'date,text\n2024-03-31 18:30,"Café, then\nhome"\n',
        '\ufeffsep=;\r\nDatum;Uhrzeit;Text\r\n31.03.2024;18:30;"Café, then\r\nhome"\r\n;;\r\n',
        'My diary\n\n Created At \tNote\n3/31/24 6:30 PM\t"Café, then\nhome"\n'.encode("utf-16"),
        'timestamp,message\n1711909800000,"Café, then\nhome"',
        'date,time,text\n45382,18:30,"Café, then\nhome"',
        'date,text\n45382.770833,"Café, then\nhome"',
        'date,text\n"March 31, 2024 6:30 pm","Café, then\nhome"\ndate,text\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, table):
    found = read(table, "diary.csv")
    assert (found.texts, found.times, found.problems) == (
        ["Café, then\nhome"],
        ["2024-03-31T18:30:00+00:00"],
        [],
    )


def test_a_column_can_be_named(read):
    assert "--column text=NAME" in read("day,thoughts\n2024-01-01,Snow", "a.csv").problems[0].reason
    assert read("day,thoughts\n2024-01-01,Snow", "a.csv", columns={"text": "Thoughts"}).texts == ["Snow"]


def test_broken_rows_are_reported(read):
    found = read('date,text\n2024-01-01,Snow, then rain\n2024-01-02,Sun\n2024-01-03,"Fog\n', "a.csv")
    assert found.texts == ["Sun"]
    assert [problem.place[-1] for problem in found.problems] == ["2", "4"]


def test_row_numbers_do_not_make_two_tables_collide(read):
    assert read("id,text\n1,Snow", "a.csv").ids != read("id,text\n1,Rain", "b.csv").ids


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (({"text": "Snow", "logged": 1711909800000},), "a.jsonl"),
        ("text,logged\nSnow,2024-03-31 18:30", "a.csv"),
    ],
)
def test_an_unread_time_is_named(read, content, name):
    assert any("--column at=logged" in note for note in read(content, name).notes)
    assert read(content, name, columns={"at": "logged"}).times == ["2024-03-31T18:30:00+00:00"]


def test_a_record_with_a_sender_of_any_name_is_not_the_users(read):
    assert read(({"text": "I live in Oslo", "from_name": "Ben", "sender_id": 7},)).speakers == ["Ben"]


def test_an_assistants_text_is_masked_in_any_file(read):
    said = [{"speaker": name, "text": "password: madeUpPw9x"} for name in ("assistant", "user")]
    assert read(tuple(said)).texts == ["password: [secret]", "password: madeUpPw9x"]
    assert read([{"role": "user", "content": "password: madeUpPw9x"}]).texts == ["password: [secret]"]
