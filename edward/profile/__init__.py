"""What is known about the user: the profile read from their lines, and curated facts."""
