"""One subcommand a file, named `command`."""
