import pytest

from edward.importers.entries import Reason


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
        ("January 1, 1659/60 (Sunday).\n\n", "1660-01-01"),
        ("25.12.2023 (Montag)\n", "2023-12-25"),
        ("(3 May 2021)\n", "2021-05-03"),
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


@pytest.mark.parametrize(
    "heading", ["3 May 2021 (Mum's birthday)", "2021-05-03 (moving day)", "2021-05-03 (birthday)"]
)
def test_a_remark_beside_a_date_is_kept(read, heading):
    diary, plain = read(f"{heading}\nCake.\n", "diary.txt"), read("3 May 2021\nCake.\n", "diary.txt")
    assert diary.texts == [heading, "Cake."]
    assert diary.times == ["2021-05-03"] * 2
    assert diary.ids[1:] == plain.ids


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


@pytest.mark.parametrize(
    "note",
    [
        "Use `%%` here.\n\n    printf('%%d')\n\nAnd 5%% there, 7%% too.",
        "````md\n```\n[[a]]\n```\n````",
        "> ```\n> [[a|b]] %% c %%\n> ```",
        "In R, x[[1]] and [[ -f a ]] and [[1, 2]] stay.",
        "```\n## 2024-01-05\n## 2024-01-06\n```",
    ],
)
def test_code_and_the_prose_near_it_are_unchanged(read, note):
    assert read(note, "note.md").texts == [note]


@pytest.mark.parametrize(
    ("heading", "at"),
    [
        ("## 2024-03-{} Lake day", "2024-03-14"),
        ("### 2024-03-{} 07:45:00 PM Lake day", "2024-03-14T19:45:00+00:00"),
        ("###### 2024-03-{} 07:45 Lake day", "2024-03-14T07:45:00+00:00"),
        ("# Thursday, {} March 2024: Lake day", "2024-03-14"),
        ("**{}.03.2024 - Lake day**", "2024-03-14"),
        ("## Lake day (2024-03-{})", "2024-03-14"),
    ],
)
def test_each_dated_heading_is_an_entry_with_its_title(read, heading, at):
    diary = f"# 2024\n\n{heading.format(14)}\n\nSwam.\n\nSlept.\n\n## April\n\n{heading.format(15)}\nRain.\n"
    found = read(diary, "diary.md")
    assert found.texts == ["Lake day\n\nSwam.\n\nSlept.", "Lake day\nRain."]
    assert (found.times, found.left_out) == ([at, at.replace("-14", "-15")], [Reason.TITLE])


@pytest.mark.parametrize(
    ("heading", "inner"),
    [
        ("[2021-03-{} 09:00] ", "[1961-09-27] is the postmark."),
        ("[2021-03-{} 09:00] ", "[1961-09-27 10:00] is the postmark."),
        ("[2021-03-{}] ", "[1961-09-27] is the postmark."),
        ("2021-03-{}\n", "1961-09-27: the postmark."),
        ("{} March 2021\n\n", "27 September 1961 - the postmark."),
        ("2021-03-{}\n", "2021-03-20: dentist."),
        ("2021-03-{}\n", "27 September 1961"),
        ("2021-03-{}: ", "1961-09-27: the postmark."),
    ],
)
def test_a_date_within_an_entry_does_not_move_it(read, heading, inner):
    entry = f"Sorted the attic.\n{inner}\nBaked bread."
    found = read(f"{heading.format(14)}{entry}\n\n{heading.format(15)}Rain.\n", "diary.txt")
    assert (found.texts, [at[:10] for at in found.times]) == ([entry, "Rain."], ["2021-03-14", "2021-03-15"])


def test_a_timeline_may_leap_years(read):
    found = read("1961-09-27: Born.\n1980-06-01: Left school.\n2021-03-14: Retired.", "life.txt")
    assert found.times == ["1961-09-27", "1980-06-01", "2021-03-14"]


def test_a_daylio_row_is_a_line_with_its_mood(read):
    found = read(
        "\ufefffull_date,date,weekday,time,mood,activities,note_title,note\n"
        '2023-05-14,May 14,Sunday,8:05 pm,rad,friends | hiking,"","Long walk"\n'
        '2023-05-13,May 13,Saturday,09:00,awful,work | headache,"",""\n'
        '2023-05-12,May 12,Friday,21:00,sleepy,,"",""\n',
        "daylio.csv",
    )
    assert found.texts == ["Long walk", "Mood: awful. Activities: work, headache.", "Mood: sleepy."]
    assert [event.get("vad") for event in found.events] == [{"valence": 0.9}, {"valence": 0.1}, None]
    assert (found.times[0], "sleepy" in found.notes[0]) == ("2023-05-14T20:05:00+00:00", True)


def test_journey_keeps_the_local_day_and_the_place(read):
    entry = {"id": "a", "dateOfJournal": "2020-09-13T02:26:40.000Z", "timezone": "America/Panama"}
    entry |= {"type": "html", "text": "<h1>Canal</h1><ul><li>Ships</li></ul>", "address": "Gamboa"}
    (event,) = read(entry).events
    assert (event["text"], event["at"]) == ("Canal\n- Ships", "2020-09-12T21:26:40-05:00")
    assert event["metadata"] == {"place": "Gamboa"}
