"""Download, start and watch the Neo4j and Redis that Edward runs itself."""
