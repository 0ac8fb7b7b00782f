import pytest


def test_day_one_keeps_the_local_day_the_place_and_the_tags(read):
    entry = {
        "uuid": "A",
        "creationDate": "2024-11-03T02:30:00Z",
        "timeZone": "America/Los_Angeles",
        "text": "![](dayone-moment://D)\n\nA well\\-hidden octopus\\.",
        "tags": ["sea"],
        "location": {"placeName": "Pier 7", "localityName": "Pacifica"},
    }
    (event,) = read({"entries": [entry, {"uuid": "B", "creationDate": "2024-11-04T02:30:00Z"}]}).events
    assert (event["text"], event["at"]) == ("A well-hidden octopus.", "2024-11-02T19:30:00-07:00")
    assert event["metadata"] == {"tags": ["sea"], "place": "Pier 7, Pacifica"}


def test_jrnl_is_not_taken_for_a_chat(read):
    journal = read(
        "[2024-02-05 07:45:00 PM] Note: buns. *\n[1] timer @noor\n\n[2024-02-06 12:05:00 AM] Idea: sleep.\n"
    )
    assert journal.formats == ["jrnl"]
    assert journal.texts == ["Note: buns.\n[1] timer @noor", "Idea: sleep."]
    assert journal.times == ["2024-02-05T19:45:00+00:00", "2024-02-06T00:05:00+00:00"]
    assert journal.events[0]["metadata"] == {"tags": ["noor"], "starred": True}


@pytest.mark.parametrize(
    "stamp", ["2016-08-20 14:00", "[20.08.2016 14:00]", "[Saturday 20 August 2016 14:00]"]
)
def test_jrnl_times_follow_its_settings(read, stamp):
    assert read(f"{stamp} Moved in.\n").times == ["2016-08-20T14:00:00+00:00"]


def test_a_note_loses_its_markup_but_not_its_code(read):
    note = read(
        "---\ncreated: 2025-01-18\ntags: [walks]\n---\n"
        "[[Ana Ruiz|Ana]] ![[a.png]]%% no %%at [[Lake]] `[[ -f x ]]` #ice",
        "Skating.md",
    )
    assert note.texts == ["Ana at Lake `[[ -f x ]]` #ice"]
    assert (note.times, note.events[0]["metadata"]["tags"]) == (["2025-01-18"], ["walks", "ice", "Skating"])


@pytest.mark.parametrize(
    "name",
    ["2025-01-13.md", "2025_01_13 Monday.md", "202501130930 Idea.md", "2025/01/13.md", "13 January 2025.md"],
)
def test_a_note_is_dated_by_its_name(read, name):
    assert read("Coffee.", name).times == ["2025-01-13"]


def test_a_note_is_known_by_its_path(read):
    first, edited, other = read("One", "a/note.md"), read("Two", "a/note.md"), read("One", "b/note.md")
    assert first.ids == edited.ids != other.ids
    assert edited.events[0]["revise"]
    assert first.times == ["unknown"]


def test_a_diary_in_one_markdown_file_keeps_its_days(read):
    assert read("## 2024-01-05\nSnow.\n\n## 2024-01-06\nThaw.\n", "diary.md").times == [
        "2024-01-05",
        "2024-01-06",
    ]


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("Sunday, 2nd September 1666\n", "1666-09-02"),
        ("January 1, 1659/60 (Lord's day).\n\n", "1660-01-01"),
        ("== 3. März 1921 ==\n", "1921-03-03"),
        ("14 de julio de 1789\n-----\n", "1789-07-14"),
        ("Mon 25/12/2023\n", "2023-12-25"),
        ("2023年12月25日\n", "2023-12-25"),
        ("2023-12-25: ", "2023-12-25"),
        ("May 3, 2021 - ", "2021-05-03"),
    ],
)
def test_a_heading_dates_what_follows(read, heading, day):
    diary = read(f"Preface.\n\n{heading}A fire\nin the city.\n\nSlept ill.\n", "diary.txt")
    assert diary.texts == ["Preface.", "A fire\nin the city.", "Slept ill."]
    assert diary.times == ["unknown", day, day]


def test_a_heading_without_a_year_follows_on(read):
    assert read("30 December 1899\nCold.\n\nJanuary 2\nColder.\n", "diary.txt").times == [
        "1899-12-30",
        "1900-01-02",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Chapter 3",
        "Room 1204",
        "Paid 1200 on day 3",
        "1.2.3",
        "Born in May 1990",
        "Ran 5 km",
        "Sat 10",
        "Mar 2020",
    ],
)
def test_a_line_that_is_no_date_is_kept(read, line):
    diary = read(f"2024-01-05\n\n{line}\n\nEnd.", "diary.txt")
    assert (diary.texts, diary.times) == ([line, "End."], ["2024-01-05"] * 2)


def test_an_open_date_in_a_name_is_not_guessed(read):
    assert "--day-first" in read("Snow.", "03-04-2024.txt").problems[0].reason
    assert read("Snow.", "03-04-2024.txt", day_first=False).times == ["2024-03-04"]
