"""The shape of each reply. Clients import these, so they need nothing heavy."""
