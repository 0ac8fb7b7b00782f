"""The page's files: its own from `static/`, and its libraries out of their jars."""

import base64
import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZipFile

from edward.config import Settings
from edward.runtime.jars import fetch_jars, locked_jars

JARS = Path(__file__).with_name("jars.txt")
STATIC = Path(__file__).with_name("static")
PAGE = "index.html"
LIBRARIES = {
    "d3": ("dist/d3.min.js",),
    "three": (
        "build/three.module.min.js",
        "build/three.core.min.js",
        "examples/jsm/controls/OrbitControls.js",
        "examples/jsm/exporters/GLTFExporter.js",
        "examples/jsm/lines/LineMaterial.js",
        "examples/jsm/lines/LineSegments2.js",
        "examples/jsm/lines/LineSegmentsGeometry.js",
    ),
}
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True, slots=True)
class File:
    body: bytes
    media_type: str
    tag: str
    never_changes: bool = False

    @classmethod
    def of(cls, name: str, body: bytes) -> "File":
        return cls(body, MEDIA_TYPES[Path(name).suffix], f'"{hashlib.sha256(body).hexdigest()[:20]}"')


def read_files(settings: Settings, cache: Path) -> dict[str, File]:
    """Every file by its path. A request only ever looks in this table, never on the disk.

    The page names the others under a hash of them all, so a browser can keep those without asking again.
    """
    own = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    bodies = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in own}
    fetch_jars("the web page's scripts", JARS, settings, cache)
    for jar in locked_jars(JARS, cache):
        with ZipFile(jar.path) as archive:
            for name in LIBRARIES[jar.artifact]:
                member = f"META-INF/resources/webjars/{jar.artifact}/{jar.version}/{name}"
                bodies[f"lib/{jar.artifact}/{name}"] = archive.read(member)
    files = {name: File.of(name, body) for name, body in sorted(bodies.items())}
    edition = hashlib.sha256("".join(name + file.tag for name, file in files.items()).encode()).hexdigest()[
        :12
    ]
    page = File.of(PAGE, bodies[PAGE].replace(b'"/web/', f'"/web/{edition}/'.encode()))
    kept = {
        f"{edition}/{name}": replace(file, never_changes=True) for name, file in files.items() if name != PAGE
    }
    return files | kept | {PAGE: page}


def content_policy(page: File) -> str:
    """The page may ask its own daemon only, and cannot turn a string into markup or code."""
    [import_map] = re.findall(rb'<script type="importmap">(.*?)</script>', page.body, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(import_map).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'; trusted-types 'none'"
    )
