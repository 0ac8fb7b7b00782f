"""The release, and the layout of what it stores."""

VERSION = "0.2.0"
FORMAT = 1
