import json

import pytest

from edward.importers.entries import Reason


def node(name, parent, role, text, time=None, **more):
    message = {"id": name, "author": {"role": role}, "create_time": time}
    return name, {
        "parent": parent,
        "message": message | {"content": {"content_type": "text", "parts": [text]}} | more,
    }


def test_chatgpt_keeps_the_branch_that_was_kept(read):
    mapping = dict(
        [
            node("new", "q", "assistant", "Water less.\ue200cite\ue202turn0\ue201", 1_700_000_009),
            node("old", "q", "assistant", "Abandoned", 1_700_000_005),
            node("q", "root", "user", "Why are 【lemon】 leaves yellow?", 1_700_000_000),
            node("tool", "new", "assistant", "A note for a tool", recipient="bio"),
            node("end", "tool", "assistant", 'Try \ue200entity\ue202["city","Porto"]\ue201.'),
        ]
    )
    chat = read([{"id": "c", "mapping": mapping}, {"id": "blank"}], timezone="Asia/Tokyo")
    assert chat.texts == ["Why are 【lemon】 leaves yellow?", "Water less.", "Try Porto."]
    assert chat.times[1:] == ["2023-11-15T07:13:29+09:00"] * 2
    assert not chat.problems


def test_a_chatgpt_reply_never_comes_before_its_prompt(read):
    mapping = dict(
        [node("q", "a", "user", "Hi", 1_700_000_000.5), node("a", "q", "assistant", "Hello", 1_700_000_000.1)]
    )
    chat = read([{"id": "c", "current_node": "a", "mapping": mapping}])
    assert chat.texts == ["Hi", "Hello"]
    assert chat.times[0] == chat.times[1]


def claude(number, **message):
    said = {"uuid": "m", "sender": "human", "created_at": "2026-02-07T19:01:00Z"} | message
    return {"uuid": f"c{number}", "chat_messages": [said]}


def test_claude_ai_keeps_text_blocks_and_reports_a_bad_message(read):
    blocks = [{"type": "thinking", "thinking": "private"}, {"type": "text", "text": "Pack a coat."}]
    chat = read(
        [
            claude(1, text="private", content=blocks),
            claude(2, text="Hi", created_at="soon"),
            claude(3, text="Flat"),
        ]
    )
    assert chat.texts == ["Pack a coat.", "Flat"]
    assert chat.problems[0].place.endswith("conversation 2, message 1")


def test_a_cut_off_export_gives_what_it_has_and_says_so(read):
    chat = read(json.dumps([claude(1, text="First"), claude(2, text="Second")])[:-20])
    assert chat.texts == ["First"]
    assert "cut off" in chat.problems[0].reason


def message(number, sender, text, **more):
    return {
        "id": number,
        "type": "message",
        "date_unixtime": "1700000000",
        "from": f"N{sender}",
        "from_id": f"user{sender}",
        "text": text,
    } | more


def test_telegram_knows_the_owner_and_whose_words_were_forwarded(read):
    first = [
        message(1, 1, ["See ", {"type": "bold", "text": "you"}]),
        message(2, 1, "Closed", forwarded_from="News"),
    ]
    second = [{"type": "service", "text": "joined"}, message(1, 2, "Hello")]
    chats = [{"messages": first, "id": 7}, {"id": 8, "messages": []}, {"id": 9, "messages": second}]
    account = read({"chats": {"list": chats}, "personal_information": {"user_id": 1}})
    assert list(zip(account.speakers, account.texts, strict=True)) == [
        ("user", "See you"),
        ("News", "Closed"),
        ("N2", "Hello"),
    ]
    assert [event["episode"] for event in account.events] == ["telegram 7", "telegram 7", "telegram 9"]
    assert read({"id": 9, "messages": second}).ids == account.ids[2:]


def test_mem0_users_are_never_mixed(read, read_paths, tmp_path):
    memories = [{"id": user, "memory": f"Likes {user}", "user_id": user} for user in ("ana", "ben")]
    both = read({"results": memories})
    assert not both.events
    assert "ana, ben" in both.problems[0].reason
    assert read(memories, me=("Ben",)).texts == ["Likes ben"]
    for memory in memories:
        page = read({"results": [memory], "next": "page 2"}, f"pages/{memory['id']}.json")
        assert "one page" in page.notes[0]
    assert read_paths(tmp_path / "pages").texts == ["Likes ana"]


def test_mcp_memory_names_the_subject_of_each_observation(read):
    entity = {"type": "entity", "name": "Ana_Ruiz", "entityType": "person", "observations": ["Keeps bees"]}
    relation = {"type": "relation", "from": "Ana_Ruiz", "to": "Choir", "relationType": "sings_in"}
    graph = read((entity, relation))
    assert graph.texts == ["Ana Ruiz: Keeps bees", "Ana Ruiz sings in Choir"]
    assert graph.times == ["unknown"] * 2
    assert read({"entities": [entity], "relations": [relation]}).ids == graph.ids


def test_telegram_escapes_that_are_not_json_are_read(read):
    text = "é\x1b\\x1B" * 20_000
    written = json.dumps({"id": 9, "messages": [message(1, 2, text)]}, ensure_ascii=False)
    chat = read(written.replace("\\u001b", "\\x1B"))
    assert (chat.texts, chat.problems) == ([text], [])


def test_a_rich_telegram_message_keeps_its_text(read):
    def plain(text):
        return {"type": "plain", "text": text}

    heading = {"type": "heading", "text": {"type": "concat", "text": [plain("To "), plain("buy")]}}
    blocks = [heading, {"type": "list", "items": [{"content": "text", "text": plain("Nails")}]}]
    chat = read({"id": 9, "messages": [message(1, 2, None, rich_message={"blocks": blocks})]})
    assert chat.texts == ["To buy\nNails"]


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        ('product_entity|["turn0product1","Norvik K2"]', "Norvik K2"),
        (r'entity|["book","The \"K2\" Story",0]', 'The "K2" Story'),
        ('entity|["book","The "K2" Story"]', 'The "K2" Story'),
        ("url|Norvik|https://example.org/k2", "Norvik (https://example.org/k2)"),
        ("url|Norvik|turn0search1", "Norvik"),
        ('genui|{"math_block_widget":{"content":"y=x^2"}}', "y=x^2"),
        ('products|{"selections":[["turn0product1","K2"],["turn0product2","K3"]]}', "K2, K3"),
        ("filecite|turn0file1|L3-L9", ""),
    ],
)
def test_a_chatgpt_mark_leaves_its_words(read, mark, words):
    text = "Buy \ue200" + mark.replace("|", "\ue202") + "\ue201."
    assert read([{"id": "c", "mapping": dict([node("a", None, "assistant", text)])}]).texts == [
        f"Buy {words}."
    ]


def test_claude_ai_keeps_the_branch_that_was_kept(read):
    said = [("1", "root", "Peanuts"), ("2", "1", "Noted"), ("3", "root", "Walnuts"), ("4", "3", "Right")]
    messages = [
        {"uuid": key, "parent_message_uuid": parent, "sender": "human", "text": text}
        | {"created_at": f"2026-03-01T10:0{key}:00Z"}
        for key, parent, text in said
    ]
    chat = read([{"uuid": "c", "chat_messages": messages}])
    assert (chat.texts, chat.left_out) == (["Walnuts", "Right"], [Reason.BRANCH] * 2)
    chosen = read([{"uuid": "c", "current_leaf_message_uuid": "2", "chat_messages": messages}])
    assert chosen.texts == ["Peanuts", "Noted"]


def test_a_telegram_poll_is_kept_as_text(read):
    poll = {"question": "Where?", "answers": [{"text": "Porto", "voters": 2}, {"text": "Faro", "voters": 0}]}
    chat = read({"id": 9, "messages": [message(1, 2, "", poll=poll), message(2, 2, "", photo="a.jpg")]})
    assert (chat.texts, chat.left_out) == (["Where?\n- Porto (2 votes)\n- Faro"], [Reason.MEDIA])


def test_messenger_leaves_out_what_meta_wrote(read):
    said = [
        {"content": "Zo\u00c3\u00ab sent an attachment.", "share": {"link": "https://example.org"}},
        {"content": "Reacted \u00e2\u009d\u00a4 to your message "},
        {"content": "The video chat ended.", "call_duration": 40},
        {"content": "Ben sent an attachment."},
    ]
    sent = {"sender_name": "Zo\u00c3\u00ab Ode", "timestamp_ms": 1683000060000}
    chat = read({"messages": [sent | one for one in said]})
    assert (chat.speakers, chat.texts) == (["Zoë Ode"], ["Ben sent an attachment."])
    assert chat.left_out == [Reason.NOTICE, Reason.NOTICE, Reason.MEDIA]
    encrypted = {"senderName": "Zoë", "timestamp": 1683000060000, "text": "Café"}
    assert read({"participants": ["Zoë"], "threadName": "Zoë_1", "messages": [encrypted]}).texts == ["Café"]


def test_discord_knows_its_notices_and_forwarded_words(read):
    sent = {"timestamp": "2024-03-31T18:30:00+02:00", "author": {"name": "ana_r", "nickname": "Ana"}}
    messages = [
        sent | {"id": "1", "type": "ChannelPinnedMessage", "content": "Pinned a message."},
        sent | {"id": "2", "type": "Reply", "content": "Yes"},
        sent
        | {"id": "3", "type": "Default", "content": "", "forwardedMessage": {"content": "I live in Oslo"}},
    ]
    chat = read({"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": messages}, me=("ana_r",))
    assert (chat.speakers, chat.texts) == (["ana_r", "someone"], ["Yes", "I live in Oslo"])
