"""The daemon and its HTTP API."""
