"""Questions on who or what a name is, answered from its page: "Who is Tom?"."""

import regex

from edward.answer.answer import Answer, Memory
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import listed

QUOTES_SHOWN = 5
_ASKS_WHO = regex.compile(r"(?:who(?:'s| is| was)|tell me about|what do you know about) (?!my |our )(.+?)\W*")


def answer_from_page(memory: Memory, inquiry: Inquiry) -> Answer | None:
    asked = _ASKS_WHO.fullmatch(inquiry.question.plain)
    if not asked or not (page := memory.page(asked[1])):
        return None
    wanted = (quote for quote in page.quotes if memory.wanted[memory.index.timeline.rows[quote.line.id]])
    if not (quotes := tuple(wanted)[:QUOTES_SHOWN]):
        return None
    text = "\n".join([*page.summary, listed(memory.head, quotes)])
    return Answer("answered", text, quotes, page.roles or quotes[0].text)
