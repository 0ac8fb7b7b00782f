"""The explorer page: its files and its sign-in."""
