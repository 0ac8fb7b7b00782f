import re
from pathlib import Path

import pytest

from edward import limits
from scripts.write_reference import current_pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_reference_tables_and_the_librarys_methods_are_current():
    stale = [page.name for page, text in current_pages().items() if page.read_text() != text]
    assert stale == [], "run python -m scripts.write_reference"


STATED = {
    "LINE_CHARS": "| A line | {:,} characters |",
    "BATCH_EVENTS": "| A batch | {:,} events |",
    "BODY_BYTES": "| A request's body | {:,} bytes |",
    "UPLOAD_BYTES": "| An upload or a restore | {:,} bytes |",
    "QUERY_CHARS": "| A query or a question | {:,} characters |",
    "RECALL_LINES": "| Lines from one recall | {:,} |",
    "NAME_CHARS": "| An id, speaker, episode or project | {:,} characters |",
    "TURN_FILES": "| Changed files kept with a turn | {:,} |",
    "MIND_CHARS": "| A mind's name | {:,} characters |",
    "METADATA_BYTES": "| Metadata | {:,} bytes,",
    "METADATA_DEPTH": " bytes, nested {:,} deep |",
}


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_every_limit_is_stated_beside_what_it_limits(name):
    assert STATED[name].format(getattr(limits, name)) in (ROOT / "docs" / "server.md").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_queries_for_neo4j_browser_run(cypher, mind, tell):
    for episode in "abc":
        tell(*["coffee cake"] * 2, episode=episode, vad={"valence": 1, "arousal": 1})
    queries = [
        query for page in PAGES for query in re.findall(r"```cypher\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert len(queries) >= 5
    assert [query for query in queries if not cypher(query.replace("'default'", "$name"), name=mind)] == []
