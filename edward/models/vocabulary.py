"""Cuts text into a model's tokens. Text that looks like a special token, such as `[SEP]`, stays text."""

import json
from pathlib import Path
from typing import NamedTuple, Protocol

import regex
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from edward.models.files import BPE_FILE, MERGES_FILE, TOKENIZER_CONFIG_FILE

# Tokens rarely cross the edge of one of these: BERT joins a currency sign to its number.
_WORD = regex.compile(r" ?('(?:s|t|re|ve|m|ll|d)\b|[\p{L}\p{M}\p{N}]+|[^\s\p{L}\p{M}\p{N}]+)")
# How GPT-2 and RoBERTa cut text before they merge its bytes.
_BPE_PIECE = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


class Tokens(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]  # for each token, where the whole word that it is part of stands in the text


class Vocabulary(Protocol):
    start: int
    end: int

    def ids(self, text: str) -> list[int]: ...


class SubwordVocabulary:
    """Reads a `tokenizer.json`, BERT's `vocab.txt`, or RoBERTa's `vocab.json` with its `merges.txt`."""

    def __init__(self, file: Path) -> None:
        marks = ("[CLS]", "[SEP]")
        if file.suffix == ".txt":
            lowercase = json.loads(file.with_name(TOKENIZER_CONFIG_FILE).read_bytes()).get(
                "do_lower_case", True
            )
            tokenizer = Tokenizer(models.WordPiece(file))
            tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
            tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        elif file.name == BPE_FILE:
            tokenizer = Tokenizer(models.BPE(file, file.with_name(MERGES_FILE), byte_level=True))
            tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_BPE_PIECE), "isolated")
            marks = ("<s>", "</s>")
        else:
            tokenizer = Tokenizer.from_file(file)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        frame = self._tokenizer.encode("").ids or map(self._tokenizer.token_to_id, marks)
        self.start, self.end = (token or 0 for token in frame)

    def ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids


class SentencePieceVocabulary:
    """Reads XLM-RoBERTa's SentencePiece file, in a fifth of the memory that its `tokenizer.json` takes."""

    start, end, _UNKNOWN = 0, 2, 3

    def __init__(self, file: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._pieces = SentencePieceProcessor(model_file=str(file))

    def ids(self, text: str) -> list[int]:
        # The model's table has one more special token at its start than the file has.
        return [piece + 1 if piece else self._UNKNOWN for piece in self._pieces.encode(text)]


def open_vocabulary(file: Path) -> Vocabulary:
    return SentencePieceVocabulary(file) if file.suffix == ".model" else SubwordVocabulary(file)


def locate_tokens(vocabulary: Vocabulary, text: str) -> Tokens:
    """The tokenizer gives no offsets, so each word is encoded alone."""
    tokens = Tokens([], [])
    for word in _WORD.finditer(text):
        # RoBERTa marks a word's start by the space before it, which a line break would hide.
        ids = vocabulary.ids(" " + word[1] if text[word.start(1) - 1 : word.start(1)].isspace() else word[1])
        tokens.ids.extend(ids)
        tokens.spans.extend([word.span(1)] * len(ids))
    return tokens
