"""How a line becomes memory."""
