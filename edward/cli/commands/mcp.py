import click

from edward.cli.app import App, mind_option, pass_app


@click.command("mcp")
@click.option(
    "--project",
    default=".",
    envvar="CLAUDE_PROJECT_DIR",
    metavar="FOLDER",
    help="The project that notes belong to: a path, or its folder's name. The working folder by default.",
)
@mind_option
@pass_app
def command(app: App, project: str) -> None:
    """Serve one mind over MCP, on standard input and output.

    `edward install CLIENT` sets a client up to run this. What a client recalls goes to its vendor.
    """
    from edward.agents.stdio import serve

    serve(app.home, app.mind, project)
