"""Edward as the memory of an agent framework. Each module needs its own extra."""
