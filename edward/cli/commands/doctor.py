import sys
from dataclasses import asdict

import click

from edward.cli import stored_secrets
from edward.cli.app import App, with_app
from edward.cli.terminal import plain


@click.command()
@click.option(
    "--deep", is_flag=True, help="Also check the invariants of this mind's graph, and its lines for secrets."
)
@with_app
def command(app: App, deep: bool) -> None:
    """Check each part, and say how to mend what is wrong."""
    from edward.cli.checkup import check_up

    findings = []
    for finding in check_up(app, deep):
        findings.append(finding)
        if not app.as_json:
            mark = click.style("ok  ", fg="green") if finding.ok else click.style("FAIL", fg="red")
            click.echo(f"{mark}  {finding.part:<12}{plain(finding.detail)}")
    if any(finding.part == "Secrets" and not finding.ok for finding in findings):
        stored_secrets.offer(app)
    healthy = all(finding.ok for finding in findings)
    app.show({"ok": healthy, "checks": [asdict(finding) for finding in findings]}, lambda _: None)
    if not healthy:
        sys.exit(1)
