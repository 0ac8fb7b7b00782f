import subprocess
import sys
import zipfile

import pytest

from edward.errors import BadInput


def pack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_folder_is_read_without_its_hidden_files_and_attachments(read, read_paths, tmp_path):
    for name in ("a.md", ".trash/b.md", "code.py", "id_rsa", "00000012-sent.txt", "deep/c.txt"):
        read(name, f"vault/{name}")
    pack(tmp_path / "vault/z.zip", {"d.txt": "d.txt", "__MACOSX/._d.txt": "junk", "other.json": '{"a": 1}'})
    found = read_paths(tmp_path / "vault")
    assert (sorted(found.texts), found.problems) == (["a.md", "d.txt", "deep/c.txt"], [])


def test_notes_of_one_name_in_two_zips_stay_apart(read_paths, tmp_path):
    first = read_paths(pack(tmp_path / "notes.zip", {"note.md": "One"}))
    second = read_paths(pack(tmp_path / "notes.zip", {"note.md": "Two"}))
    assert first.ids != second.ids


def test_a_zip_that_expands_too_far_is_refused_unread(read_paths, tmp_path):
    found = read_paths(pack(tmp_path / "big.zip", {"a.txt": "a" * 51_000_000}))
    assert not found.events
    assert "expands to 51,000,000 bytes" in found.problems[0].reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not text"),
        (b"PK\x03\x04 cut off", "zip is damaged"),
        ('{"settings": {"theme": "dark"}}', "JSON in no format"),
        ("<!DOCTYPE html><p>Hi", "no format"),
        ("[1, 2, 3]", "no format"),
        ('{"count": NaN, "results": []}', "JSON is damaged"),
        ('{"count": 1e99999999999999999999}', "too large"),
        ("\n", "empty"),
        ("Snow at last".encode("utf-16")[:-1], "damaged or cut off"),
    ],
)
def test_an_unknown_format_is_refused_with_the_reason(read, content, reason):
    found = read(content)
    assert not found.events
    assert reason in found.problems[0].reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_in_its_encoding(read, encoding):
    text = "Grüße aus Köln, wir haben heute schönes Wetter."
    assert read(text.encode(encoding), "a.txt").texts == [text]


def test_a_missing_path_is_named(read_paths, tmp_path):
    with pytest.raises(BadInput, match="nowhere"):
        read_paths(tmp_path / "nowhere")


def test_importers_load_nothing_heavy():
    code = "import sys, edward.importers.files; print({'numpy', 'pydantic', 'neo4j'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_very_long_number_is_refused_and_the_same_digits_as_text_are_kept(read):
    digits = "1234567890" * 10_000
    found = read(f'[{{"text": "{digits}"}}, {{"text": "a", "count": {digits}}}]', "a.json")
    assert found.texts == [digits]
    assert "JSON is damaged" in found.problems[0].reason
    assert read(digits, "a.txt").texts == [digits]
