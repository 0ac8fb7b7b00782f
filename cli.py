"""Runs Edward from a checkout: python cli.py recall "..."."""

from edward.cli import main

if __name__ == "__main__":
    main()
