"""Finds the files to leave out of an export or a vault, such as attachments, by their names and folders."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePath

from edward.importers.entries import Reason
from edward.importers.trees import Tree

TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")

_ATTACHED = re.compile(r"file[-_][A-Za-z0-9]{16}|0000\d{4}-|DOC-\d{8}-WA|.*\.json_Files$|__uploads$")
_ACCOUNT = re.compile(
    r"(users?|projects|memories|message_feedback|shared_conversations|model_comparisons|export_manifest"
    r"|sessions-index|agent-.*\.meta)\.json$"
)
_CONFLICT = re.compile(r"\.sync-conflict-\d|\([^()]*conflicted copy[^()]*\)", re.IGNORECASE)
_BINS = frozenset({"$recycle.bin", "#recycle", "recycle bin", "trash", "_trash", "version-files", "bak"})
_BACKUPS = re.compile(r"(^|[/ _.-])(back-?ups?|versions|revisions|snapshots|old copies)/", re.IGNORECASE)
_COPY_STAMP = re.compile(r"[ _.~@-]*\(?(\d{4}-?\d\d-?\d\d[\dT:._ Z-]*|\d{10,13}|v\d+|bak|backup)\)?$")
# A file that marks a chat's export, and the folders beside it that hold what was sent in the chat.
_SENT_FILES = {
    "result.json": ("files", "chats", "contacts", "photos", "video_files", "voice_messages", "stickers"),
    "messages.html": ("files", "contacts"),
    "message_1.json": ("files", "photos", "videos", "audio", "gifs"),
}
_META_ACTIVITY = ("your_facebook_activity", "your_instagram_activity", "your_activity_across_facebook")
_OPENAI_ACTIVITY = "User Online Activity"
_CLAUDE_PROJECT = re.compile(r"(-|[A-Za-z]--)[\w-]*")
_SESSION = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl")
_WHATSAPP_CHAT = re.compile(r"(_chat|.*whatsapp).*\.txt", re.IGNORECASE)


def why_left_out(tree: Tree, folder: PurePath, name: str, *, is_folder: bool) -> Reason | None:
    """The reason not to read the file or folder `name` in `folder`, if there is one."""
    if name.startswith(".") or name in ("__MACOSX", "node_modules"):
        return Reason.HIDDEN
    if _ATTACHED.match(name):
        return Reason.ATTACHMENT
    if _ACCOUNT.match(name):
        return Reason.ACCOUNT
    if _CONFLICT.search(name) or (is_folder and name.lower() in _BINS):
        return Reason.OLD_COPY
    if is_folder and name in ("tool-results", "subagents"):
        inside = tree.names(folder / name)
        if name == "tool-results" or any(file.startswith("agent-") for file in inside):
            return Reason.TOOL
    if name == "logseq" and "config.edn" in tree.names(folder / name):
        return Reason.ACCOUNT if _BINS.isdisjoint(tree.names(folder / name)) else Reason.OLD_COPY
    return tree.once(_beside_an_export, folder).get(name)


def old_copies(files: Iterable[str]) -> set[str]:
    """Of these paths, the notes in a folder of backups that have a current note of their name."""
    notes = [file for file in files if file.lower().endswith((".md", ".markdown", ".txt"))]
    backed_up = {file for file in notes if _BACKUPS.search(file) and "chat" not in file.lower()}
    if not backed_up:
        return set()
    current = {PurePath(file).stem for file in notes if file not in backed_up}

    def originals(path: PurePath) -> set[str]:
        names = (path.stem, _COPY_STAMP.sub("", path.stem), path.parent.name)
        return {*names, *(PurePath(name).stem for name in names)}

    return {file for file in backed_up if originals(PurePath(file)) & current}


def is_claude_project(tree: Tree, folder: PurePath) -> bool:
    """Whether Claude Code keeps one project's transcripts and memory here."""
    names = tree.names(folder)
    if folder.parent.name == "projects" and folder.parent.parent.name == ".claude":
        return True
    if _CLAUDE_PROJECT.fullmatch(folder.name):
        return "memory" in names or any(name.endswith(".jsonl") for name in names)
    return "memory" in names and any(map(_SESSION.fullmatch, names))


def _beside_an_export(tree: Tree, folder: PurePath) -> dict[str, Reason]:
    names = tree.names(folder)

    def all_but(wanted: Collection[str], reason: Reason = Reason.ACCOUNT) -> dict[str, Reason]:
        return {name: reason for name in names if name not in wanted}

    if is_claude_project(tree, folder):
        return all_but({"memory", *(name for name in names if name.endswith(".jsonl"))}, Reason.TOOL)
    if folder.name == _OPENAI_ACTIVITY:
        return all_but(
            [name for name in names if name.lower().startswith("conversations")], Reason.ATTACHMENT
        )
    if _OPENAI_ACTIVITY in names:
        return all_but([_OPENAI_ACTIVITY])
    if folder.name in _META_ACTIVITY:
        return all_but(["messages"])
    if any(name in names for name in _META_ACTIVITY):
        return all_but([*_META_ACTIVITY, "messages"])
    if "users.json" in names and "channels.json" in names:
        return {name: Reason.ACCOUNT for name in names if name.endswith(".json")}
    found = {sent: Reason.ATTACHMENT for mark in _SENT_FILES if mark in names for sent in _SENT_FILES[mark]}
    return found | dict.fromkeys(_sent_in_whatsapp(tree, folder), Reason.ATTACHMENT)


def _sent_in_whatsapp(tree: Tree, folder: PurePath) -> set[str]:
    """Android exports a sent document under its own name, which the chat gives: `cv.txt (file attached)`."""
    names, sent = tree.names(folder), set()
    for chat in [name for name in names if name.endswith(".txt") and _WHATSAPP_CHAT.fullmatch(name)]:
        try:
            with tree.open(folder / chat) as stream:
                for line in iter(lambda: stream.readline(10_000), b""):
                    if line.rstrip().endswith(b")"):
                        said = line.decode(errors="replace").partition(": ")[2]
                        sent.add(said.rpartition(" (")[0].strip("\u200e\u200f"))
        except OSError:
            continue  # Reading the chat itself reports this.
    return sent.intersection(names)
