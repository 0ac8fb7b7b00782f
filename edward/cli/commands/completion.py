import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes commands in a shell.

    Add `eval "$(edward completion bash)"` to ~/.bashrc, or the same with zsh to ~/.zshrc. For fish, add
    `edward completion fish | source` to config.fish.
    """
    completion = get_completion_class(shell)
    assert completion
    click.echo(completion(context.find_root().command, {}, "edward", "_EDWARD_COMPLETE").source())
