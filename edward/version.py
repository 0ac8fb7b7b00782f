"""The release, and the layout of what it stores."""

VERSION = "0.1.0"
FORMAT = 1
