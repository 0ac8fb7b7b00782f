"""What Edward reads in a text: its words, dates, meaning and feeling."""
