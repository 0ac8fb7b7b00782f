"""The models that Edward downloads when it first needs them."""

from dataclasses import dataclass
from pathlib import Path

# The graphs of a converted model.
LOWER_FILE, UPPER_FILE, BRANCH_FILE = "lower.onnx", "upper.onnx", "branch.onnx"


@dataclass(frozen=True, slots=True)
class Model:
    """A BERT or RoBERTa checkpoint on Hugging Face. Its `config.json` says which head it has."""

    name: str
    purpose: str  # completes "Edward needs it for …"
    repository: str
    revision: str
    licence: str
    download_mb: int
    tokenizer_file: str = "tokenizer.json"  # or "vocab.txt", "vocab.json" or a SentencePiece "*.model"
    tuning: Path | None = None  # Edward's own changes to its weights, merged when it is converted
    branch: Path | None = None  # changes to some middle layers, of which a second copy does another job


MULTILINGUAL = Model(
    name="multilingual",
    purpose="finding text in other languages than English by its meaning",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    licence="Apache-2.0",
    download_mb=476,
    tokenizer_file="sentencepiece.bpe.model",
)

READER = Model(
    name="reader",
    purpose="reading Facts, and finding the words that answer a question",
    repository="deepset/roberta-base-squad2",
    revision="adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    licence="CC BY 4.0",
    download_mb=497,
    tokenizer_file="vocab.json",
    tuning=Path(__file__).with_name("weights") / "reader.npz",
    branch=Path(__file__).with_name("weights") / "reader_facts.npz",
)

CATALOGUE = (MULTILINGUAL, READER)
