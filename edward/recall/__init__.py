"""Finds the lines that match a query."""
