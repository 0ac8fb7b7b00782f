"""The files that a mind can be written to."""
