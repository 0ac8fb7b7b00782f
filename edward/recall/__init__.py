"""The index of a mind, and finding lines in it."""
