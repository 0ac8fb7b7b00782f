from urllib.parse import urlencode

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import note, say


@click.command()
@click.option("--open/--no-open", "opens", default=True, help="Open the page, or only print its address.")
@with_app
def command(app: App, opens: bool) -> None:
    """Open the explorer page, signed in."""
    import webbrowser

    offer = app.post("/explorer/code")
    page = f"{app.connection.address()[0].rstrip('/')}/?{urlencode({'mind': app.mind})}"
    # A browser sends no fragment to any server, and the page removes it at once.
    link = f"{page}#code={offer['code']}"
    if opens and webbrowser.open(link):
        app.show({"url": page}, lambda _: say(f"Opened {page}"))
    else:
        app.show({"url": link}, lambda _: say(link))
        note(f"Open this link in a browser. It signs in once, within {offer['seconds'] // 60} minutes.")
