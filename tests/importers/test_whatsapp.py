import pytest

from edward.importers.entries import Reason


@pytest.mark.parametrize(
    "header",
    [
        "31/12/22, 21:41 -",
        "12/31/22, 9:41\u202fPM -",
        "31.12.22, 9:41 abends -",
        "31-12-2022 21:41 -",
        "31/12/22 21.41 -",
        "31/12/2022, 9:41\u00a0p.\u00a0m. -",
        "31/12/2022 9:41 da noite -",
        "2022-12-31, 9:41 p.m. -",
        "2022-12-31, 21 h 41 -",
        "22/12/31 21:41 -",
        "2022/12/31 晚上9:41 -",
        "2022. 12. 31. 오후 9:41 -",
        "31.12.2022 klo 21.41 -",
        "31.12.22 г., 21:41 ч. -",
        "31/12/65 21:41 -",
        "٣١\u200f/١٢\u200f/٢٠٢٢، ٩:٤١ م -",
        "[31/12/2565 BE, 21:41:00]",
        "[R4/12/31 21:41:00]",
        "[21.41.00, 31/12/2022]",
        "[9:41 pm, 31/12/2022]",
        "\u200e[31.12.22, 21:41:00]",
        "31/12/2022 21:41:00:",
    ],
)
def test_every_locale_gives_the_same_time(read, header):
    chat = read(f"{header} Ana: Happy new year: soon\r\n")
    assert (chat.formats, chat.speakers, chat.texts) == (["whatsapp"], ["Ana"], ["Happy new year: soon"])
    assert chat.times == ["2022-12-31T21:41:00+00:00"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("<Medien ausgeschlossen>", None),
        ("<Без медиафайлов>", None),
        ("<Media omitted>\nThe view", "The view"),
        ("IMG-20240108-WA0001.jpg (archivo adjunto)\nMira", "Mira"),
        ("plan.pdf (file attached)\nplan.pdf", None),
        ("Se eliminó este mensaje.", None),
        ("null", None),
        ("location: https://maps.google.com/?q=51.5,-0.1", None),
        ("\u200eimage absente", None),
        ("\u200e<pièce jointe : 00000004-VIDEO.mp4>", None),
        ("Es war einer hier \u200eBild weggelassen", "Es war einer hier"),
        ("plan.pdf • \u200e2 pages \u200edocument omitted", None),
        ("At six <This message was edited>", "At six"),
        ("see report.pdf (final version)", "see report.pdf (final version)"),
        ("<3", "<3"),
        ("I think this message was deleted", "I think this message was deleted"),
        ("\u200fשלום לכולם", "שלום לכולם"),
        ("Ask \u200e@Ben Ode", "Ask @Ben Ode"),
    ],
)
def test_only_what_a_person_wrote_is_kept(read, body, said):
    assert read(f"13/01/24, 10:00 - Ana: {body}\n").texts == ([said] if said else [])


def test_a_notice_with_a_colon_has_no_sender(read):
    chat = read(
        '13/01/24, 10:00 - Ana created group "Trip: Porto"\n13/01/24, 10:01 - Ana: Hi\n'
        "13/01/24, 10:02 - Ben: Hi"
    )
    assert chat.speakers == ["Ana", "Ben"]


def test_an_open_order_of_day_and_month_is_asked_for(read):
    chat = "03/04/24, 10:00 - Ana: Hi\n"
    assert "--day-first" in read(chat).problems[0].reason
    assert read(chat, day_first=False, timezone="Asia/Tokyo").times == ["2024-03-04T10:00:00+09:00"]
    assert read(chat + "13/04/24, 10:00 - Ana: Hi\n", day_first=False).times[0].startswith("2024-04-03")


def test_a_longer_export_keeps_the_ids_of_the_shorter(read):
    short = "13/01/24, 10:00 - Ana: ok\n13/01/24, 10:00 - Ana: ok\n"
    first = read(short, "WhatsApp Chat with Ana.txt")
    second = read(
        short + "14/01/24, 10:00 - Ana: ok\n", "WhatsApp Chat with Ana (1).txt", timezone="Asia/Tokyo"
    )
    assert second.ids[:2] == first.ids
    assert len(set(second.ids)) == 3
    assert first.events[0]["episode"] == second.events[0]["episode"]


def test_a_pasted_header_of_another_style_stays_in_its_message(read):
    chat = read("13/01/24, 10:00 - Ana: Look\n[1/20/24, 9:00:00 AM] Ben: quoted\n")
    assert chat.texts == ["Look\n[1/20/24, 9:00:00 AM] Ben: quoted"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("Tato zpráva byla odstraněna.", Reason.NOTICE),
        ("Zmeškaný hovor", Reason.NOTICE),
        ("\u200eMissed voice call, \u200eTap to call back", Reason.NOTICE),
        ("\u200eAna joined using this group's invite link", Reason.NOTICE),
        ("x.pdf đã bỏ qua tài liệu", Reason.MEDIA),
        ("x.pdf \u200eđã bỏ qua tài liệu", Reason.MEDIA),
        ("\u200fتم حذف الملصقات", Reason.MEDIA),
        ("<Média vynechána>", Reason.MEDIA),
    ],
)
def test_a_notice_is_counted_and_not_stored(read, body, reason):
    chat = read(f"13/01/24, 10:00 - Ana: {body}\n")
    assert (chat.texts, chat.left_out) == ([], [reason])


@pytest.mark.parametrize(
    "body",
    ["\u200eSee you at six", "\u200e\u200eOn my way", "<sighs very loudly>", "Thanks \u200edear old friend"],
)
def test_what_only_looks_like_a_notice_is_kept(read, body):
    assert read(f"[13/01/24, 10:00:00] Ana: {body}\n").texts == [body.replace("\u200e", "")]


def test_a_groups_own_lines_are_notices_in_any_language(read):
    said = [
        "Sbor: \u200eZprávy a hovory jsou opatřeny koncovým šifrováním. Dokonce ani WhatsApp.",
        "Sbor: \u200eUživatel Ana vás přidal",
        "Ana: Ahoj",
        "Ben: Čau",
    ]
    assert read("".join(f"[13.01.2024 10:00:00] {line}\n" for line in said)).texts == ["Ahoj", "Čau"]


def test_a_dated_line_typed_into_a_message_stays_there(read):
    chat = read(
        "13/01/24, 10:00 - Ana: Flights\n20/06/24, 07:15 - Porto\n13/01/24, 10:02 - Ben left\n"
        "13/01/24, 10:05 - User: ok"
    )
    assert (chat.texts, chat.left_out) == (["Flights\n20/06/24, 07:15 - Porto", "ok"], [Reason.NOTICE])
    assert chat.speakers == ["Ana", "User (contact)"]
