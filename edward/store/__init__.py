"""Neo4j and Redis. No other package talks to them."""
