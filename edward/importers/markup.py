"""Takes a format's own markup out of text, and nothing else."""

import re
from functools import cache
from html.parser import HTMLParser
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Private-use characters stand in for code while markup is looked for.
_CODE, _QUERY = "\ue000", "\ue001"
_QUERIES = ("dataview", "dataviewjs")
# CommonMark's rule: a span ends at the next run of exactly as many backticks.
_CODE_SPAN = re.compile(r"(?<![`\\])(`++)(?:[^`]|(?!\1(?!`))`++){1,5000}?\1(?!`)")
_SIGNS_OF_CODE = ("`", "~~~", "    ", "\t")
_SIGNS_OF_MARKUP = ("[[", "%%", "<!--", "dataview")
_GAP = re.compile(r"\n[ \t]*(?P<shown>\n)\s*\n")
_MARKUP = (
    rf"{_QUERY}+"
    r"|(?<![\w%\\])%%(?!%)(?:(?!\n[ \t]*\n|%%).){1,5000}%%"  # a comment within a paragraph
    r"|^[ \t]*%%(?:(?!%%).){1,50000}%%[ \t]*$"  # or over several
    r"|<!--(?:(?!<!--).){0,50000}?-->"
    r"|!\[\[[^\[\]\n]+\]\]"
    rf"|(?<![A-Za-z\d\]\\])\[\[(?![\s\d,.]*,[\s\d,.]*\]|[\s:])(?:[^\[\]|\n{_CODE}]*\|)?(?P<shown>[^\[\]\n]+)\]\]"
)
_LOGSEQ = (
    r"^[ \t]*(?:id|collapsed|heading|background-color|logseq\.[\w.-]+|card-[\w-]+|query-[\w-]+):: [^\n]*\n?"
    r"|^[ \t]*:LOGBOOK:\n(?:[ \t]*(?:CLOCK:|\* State)[^\n]*\n)*[ \t]*:END:\n?"
    r"|\{\{(?:embed|query|renderer) [^\n]{0,1000}?\}\}|\(\([0-9a-f-]{36}\)\)|^-[ \t]*(?:\n|\Z)|"
)
_BLOCKS = frozenset(
    {"p", "div", "li", "tr", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_INLINE = frozenset(
    {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "code", "del", "strike", "mark", "sub", "sup"}
    | {"br", "hr", "img", "table", "tbody", "thead", "td", "th", "html", "body", "figure", "input", "label"}
)


class Prose(NamedTuple):
    text: str
    outside_code: str  # `text`, with each character of its code blanked out


def from_markdown(body: str, *, logseq: bool = False) -> Prose:
    """A note as it reads: links as their names, without embeds, comments and queries. Code stays as it is."""
    prose = Prose(body, _without_code(body))
    if logseq or any(map(body.__contains__, _SIGNS_OF_MARKUP)):
        prose = _cut(prose, re.compile((_LOGSEQ if logseq else "") + _MARKUP, re.DOTALL | re.MULTILINE))
    prose = _cut(prose, _GAP, "\n")
    start, end = len(prose.text) - len(prose.text.lstrip()), len(prose.text.rstrip())
    # The indent of a first line of code is part of it.
    start = prose.text.rfind("\n", 0, start) + 1 if prose.outside_code[start:][:1] == _CODE else start
    return Prose(prose.text[start:end], prose.outside_code[start:end])


def from_html(html: str) -> str:
    parser = _Text()
    parser.feed(html)
    parser.close()
    return re.sub(r"[\n\0]*\0[\n\0]*", "\n", "".join(parser.parts)).strip()


def _cut(prose: Prose, pattern: re.Pattern[str], before: str = "") -> Prose:
    """Finds `pattern` outside code, and leaves only its group `shown`, after `before`."""
    kept, start = [], 0
    for match in pattern.finditer(prose.outside_code):
        kept.append(("", start, match.start()))
        if match["shown"]:
            kept.append((before, *match.span("shown")))
        start = match.end()
    if not kept:
        return prose
    kept.append(("", start, len(prose.text)))
    return Prose(*("".join(lead + whole[a:b] for lead, a, b in kept) for whole in prose))


def _without_code(body: str) -> str:
    shadow = body.replace(_QUERY, " ").replace("\r", " ")
    if not any(map(body.__contains__, _SIGNS_OF_CODE)):
        return shadow
    starts = [0, *accumulate(len(line) + 1 for line in shadow.split("\n"))]
    parts, done = [], 0
    for token in _parser().parse(shadow):
        if token.map and token.type in ("fence", "code_block", "inline"):
            start, end = starts[token.map[0]], min(starts[token.map[1]] - 1, len(shadow))
            block = shadow[start:end]
            if token.type == "inline":
                block = _CODE_SPAN.sub(lambda span: _CODE * len(span[0]), block)
            else:
                closed = block.count("\n") > token.content.count("\n")
                block = (_QUERY if token.info.strip() in _QUERIES and closed else _CODE) * len(block)
            parts += [shadow[done:start], block]
            done = end
    return "".join(parts) + shadow[done:]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).disable("inline")


class _Text(HTMLParser):
    """Keeps what only looks like a tag, such as `<ana@example.org>`. A block's edge is noted as NUL."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._link: tuple[str, int] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.parts.append("\0- " if tag == "li" else "\0")
        elif tag in _INLINE:
            self.parts.append({"br": "\n", "td": " ", "th": " "}.get(tag, ""))
            if tag == "a":
                self._link = dict(attrs).get("href") or "", len(self.parts)
        else:
            self.parts.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self._link:
            address, start = self._link
            if address and "".join(self.parts[start:]) not in address:
                self.parts.append(f" ({address})")
        elif tag not in _INLINE:
            self.parts.append("\0" if tag in _BLOCKS else f"</{tag}>")

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\xa0", " "))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        self.parts.append("<![")  # The base class raises AssertionError on an unknown one.
        return i + 3
