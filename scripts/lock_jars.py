"""Write a lock file: the coordinates and SHA-256 of some jars and all that they need. Needs Maven.

Each coordinate is GROUP:ARTIFACT:VERSION. docs/running.md gives those of Neo4j.
"""

import hashlib
import subprocess
import tempfile
from pathlib import Path

import click

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>edward</groupId><artifactId>lock</artifactId><version>1</version>
<dependencies>{}</dependencies></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"


@click.command(help=__doc__)
@click.argument("lock", type=click.Path(path_type=Path))
@click.argument("coordinates", nargs=-1, required=True)
@click.option("--alone", is_flag=True, help="Lock the named jars without their dependencies.")
def main(lock: Path, coordinates: tuple[str, ...], alone: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pom, listing = Path(folder, "pom.xml"), Path(folder, "jars")
        pom.write_text(POM.format("".join(DEPENDENCY.format(*name.split(":")) for name in coordinates)))
        options = {
            "includeScope": "runtime",
            "excludeTransitive": str(alone).lower(),
            "outputAbsoluteArtifactFilename": "true",
            "outputFile": listing,
        }
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
        defines = [f"-D{key}={value}" for key, value in options.items()]
        subprocess.run(["mvn", "-q", "-B", "-C", "-f", pom, goal, *defines], check=True)
        rows = [line.split()[0].split(":") for line in listing.read_text().splitlines() if ":jar:" in line]
    lines = []
    for group, artifact, _, *classifier, version, _, path in rows:
        name = ":".join([group, artifact, version, *classifier])
        lines.append(f"{name} {hashlib.sha256(Path(path).read_bytes()).hexdigest()}\n")
    lock.write_text("".join(sorted(lines)))


if __name__ == "__main__":
    main()
