"""What a mind works out while it sleeps, and when it thinks."""
