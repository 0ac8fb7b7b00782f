import json
import socket
import time
from urllib.parse import urlencode, urlsplit

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import say
from edward.errors import BadInput, Unavailable
from edward.store.statements import browsing_statement

WAIT_SECONDS = 60


@click.command()
@click.option("--open/--no-open", "opens", default=True, help="Open the page, or only print its address.")
@with_app
def command(app: App, opens: bool) -> None:
    """Open Neo4j Browser on this mind's graph."""
    servers = app.connection.own_daemon().ready().servers
    page, user = servers["browser_url"], servers["neo4j_user"]
    if not page:
        raise BadInput("Edward is using your own Neo4j; open that server's Browser, usually on port 7474.")
    statement = browsing_statement()
    fields = {
        "connectURL": f"bolt://{user}@{urlsplit(servers['neo4j_uri'] or '').netloc}",
        "cmd": "edit",
        # A JSON string is also a Cypher one.
        "arg": statement.replace("$name", json.dumps(app.mind, ensure_ascii=False)),
    }
    url = f"{page}?{urlencode(fields)}"
    _wait_for(page)
    app.show({"url": url, "user": user, "password": servers["neo4j_password"]}, _render)
    if opens:
        import webbrowser

        webbrowser.open(url)


def _render(login: dict[str, str]) -> None:
    say(f"{login['url']}\n\nSign in with the password {login['password']} and run the query in the editor.")


def _wait_for(page: str) -> None:
    """Neo4j answers queries a little before it serves pages."""
    address, deadline = urlsplit(page), time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((address.hostname, address.port)) == 0:
                return
        time.sleep(0.1)
    raise Unavailable("Neo4j is not serving its Browser; run `edward restart`.")
