"""Fetches and runs the neural models."""
