import click

from edward.cli.setting_up import CLIENTS, client_argument, dry_run_option, rewrite_settings


@click.command("uninstall")
@client_argument
@dry_run_option
def command(client: str, dry_run: bool) -> None:
    """Take Edward out of an agent client's settings. The memory stays."""
    name = CLIENTS[client]
    rewrite_settings(
        client, None, dry_run, done=f"{name} no longer uses Edward.", unchanged=f"{name} does not use Edward."
    )
