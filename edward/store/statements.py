"""Reads the statements in `cypher/`. A statement's name is its path there, without the ending."""

from importlib.resources import files


def load_statements() -> dict[str, str]:
    folders = (entry for entry in files("edward.cypher").iterdir() if entry.is_dir())
    return {
        f"{folder.name}/{file.name.removesuffix('.cypher')}": file.read_text(encoding="utf-8")
        for folder in folders
        for file in folder.iterdir()
        if file.name.endswith(".cypher")
    }


def browsing_statement() -> str:
    """What Neo4j Browser opens with."""
    return load_statements()["concepts/browse"]
