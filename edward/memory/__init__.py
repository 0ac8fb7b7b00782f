"""One mind in RAM: its lines, Moments, Concepts and search index. All of it is derived from Neo4j."""
