"""Time how long each view of the explorer page takes to open, for minds of the running daemon.

It needs Chromium on the PATH. Each figure is the median of several loads of the whole page.
"""

import shutil
import statistics
import time
from urllib.parse import urlencode

import click
from playwright.sync_api import Page, sync_playwright

from edward.client.connection import Connection

VIEWS = ("home", "timeline", "graph", "profile")


def seconds_to_open(page: Page, address: str) -> float:
    page.goto("about:blank")
    began = time.perf_counter()
    page.goto(address)
    page.wait_for_function("() => document.querySelector('.ready')", polling=10)
    return time.perf_counter() - began


@click.command(help=__doc__)
@click.argument("minds", nargs=-1, required=True)
@click.option("--loads", default=5, show_default=True)
def main(minds: tuple[str, ...], loads: int) -> None:
    connection = Connection()
    url = connection.address()[0]
    # This also brings each mind into memory.
    sizes = [connection.call("GET", "/status", {"mind": mind})["lines"] for mind in minds]
    click.echo("\t".join(["lines", *map(str, sizes)]))
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        seconds_to_open(page, f"{url}/#code={connection.call('POST', '/explorer/code', {})['code']}")
        for view in VIEWS:
            addresses = [f"{url}/?{urlencode({'mind': mind})}#{view}" for mind in minds]
            rounds = [[seconds_to_open(page, address) for address in addresses] for _ in range(loads)]
            medians = (f"{statistics.median(times):.2f} s" for times in zip(*rounds, strict=True))
            click.echo("\t".join([view, *medians]))


if __name__ == "__main__":
    main()
