"""How to reach Neo4j and Redis, whoever runs them."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Addresses:
    neo4j_uri: str
    neo4j_user: str
    neo4j_password: str = field(repr=False)
    neo4j_database: str
    redis_url: str = field(repr=False)
    own_store: Path | None = None
    """The data folder, when Edward runs Neo4j itself."""
    browser_url: str | None = None
    """Neo4j Browser, when Edward runs Neo4j itself."""
