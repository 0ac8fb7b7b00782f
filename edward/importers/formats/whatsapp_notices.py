"""Tells what a person wrote from what WhatsApp put in its place."""

import re

MARKS = "\u200e\u200f"

_INVISIBLE = re.compile(f"[{MARKS}\u202a-\u202e\u2066-\u2069\ufeff]")
# Placeholders are translated, so they are known by their form where they have one.
_PLACEHOLDER = re.compile(
    r"""\A<[^<>\n=/\d]*(?:[^\W\d]\s[^\W\d]|[^\x00-\x7f])[^<>\n=/]*>$   # <Media omitted>
    |<[^<>:\n]{1,30}:\s[^<>\n]+\.\w{2,5}>                             # <attached: 0001-PHOTO.jpg>
    |\A(?:[A-Z]{3}-\d{8}-WA\d+\.\w*|[^\n]{1,200}\.\w{2,5}(?=\s\((?:file|Datei|archivo|fichier|arquivo|ficheiro|bestand|файл|dosya|plik)\b))\s\([^()\n]+\)$
    |\A[^\n:]{1,30}:\shttps://(?:maps\.google\.com/\?q=|foursquare\.com/v/)\S+$""",
    re.VERBOSE | re.MULTILINE,
)
_EDITED = re.compile(
    rf"(?:[{MARKS}]<[^<>\n]+>|<[^<>\n]*(?:edit|bearbeitet|modifi|bewerkt|düzenlendi|изменено|编辑|編集)[^<>\n]*>)\Z"
)
# iOS marks its own words; a caption comes before them.
_AFTER_CAPTION = re.compile(rf"\s[{MARKS}][^\W\d]+(?: [^\W\d]+){{1,3}}\Z")
_DOCUMENT = re.compile(r"\A[^\n]*\.\w{2,5}(?: • [^\n]*|\Z)")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_NOTICES = """
null|this message was deleted|you deleted this message|missed voice call|missed video call
missed group voice call|missed group video call
waiting for this message|live location shared|view once message omitted|image omitted
video omitted|audio omitted|sticker omitted|gif omitted|contact card omitted|video note omitted
diese nachricht wurde gelöscht|du hast diese nachricht gelöscht
verpasster sprachanruf|verpasster videoanruf
se eliminó este mensaje|eliminaste este mensaje|este mensaje fue eliminado
llamada perdida|videollamada perdida
ce message a été supprimé|vous avez supprimé ce message|appel vocal manqué|appel vidéo manqué
essa mensagem foi apagada|esta mensagem foi apagada|mensagem apagada|você apagou esta mensagem
você apagou essa mensagem|chamada de voz perdida|chamada de vídeo perdida
ligação de voz perdida
questo messaggio è stato eliminato|hai eliminato questo messaggio|chiamata vocale persa
videochiamata persa
dit bericht is verwijderd|je hebt dit bericht verwijderd|u hebt dit bericht verwijderd
gemiste spraakoproep
gemiste video-oproep
это сообщение было удалено|данное сообщение удалено|вы удалили данное сообщение
пропущенный аудиозвонок|пропущенный видеозвонок|bu mesaj silindi|bu mesajı sildiniz|cevapsız sesli arama
cevapsız görüntülü arama|pesan ini telah dihapus|pesan ini dihapus|anda menghapus pesan ini
panggilan suara tak terjawab|panggilan video tak terjawab
このメッセージは削除されました|不在着信|ビデオ通話の不在着信
此訊息已刪除|此消息已删除|这条消息已被删除
삭제된 메시지입니다|تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|הודעה זו נמחקה
"""
_WHOLE_NOTICES = frozenset(re.split(r"[|\n]", _NOTICES))


def unmarked(text: str) -> str:
    return _INVISIBLE.sub("", text)


def said_in(body: str) -> str:
    """The sender's own words in a message; empty when there are none."""
    body = _EDITED.sub("", body.strip()).rstrip()
    if _is_marked_notice(body):
        return ""
    if not _RIGHT_TO_LEFT.search(body) and _AFTER_CAPTION.search(body):
        body = _DOCUMENT.sub("", _AFTER_CAPTION.sub("", body))
    text = _PLACEHOLDER.sub("", unmarked(body))
    if text != unmarked(body):
        text = _DOCUMENT.sub("", text.strip())
    text = text.strip()
    return "" if text.lower().rstrip(".。") in _WHOLE_NOTICES else text


def _is_marked_notice(body: str) -> bool:
    """A mark also opens some ordinary messages: those written right to left, mentions, numbers, polls."""
    if not body.startswith(tuple(MARKS)) or "\n" in body:
        return False
    text = unmarked(body)
    if _RIGHT_TO_LEFT.search(text):
        return bool(re.search("הושמט|לא נכלל|מוצפנות|لم يتم إدراج|تم استبعاد|مشفرة", text))
    return text[:1].isalpha() or text.startswith(("~", "+"))
