"""The daemon and its HTTP door."""
