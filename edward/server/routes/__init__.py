"""One module a topic. Each has `add(doors)`, which the application calls."""
