"""What Edward does, a class for each topic. Each is given what it needs, and `brain.py` builds them all.

A method that takes only a `request` and returns its operation's reply is that operation's handler.
"""
