"""Every tunable. Set one with EDWARD_<NAME>, in the environment or in a `.env` file in Edward's home."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from edward.errors import BadInput

Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=1)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EDWARD_",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        use_attribute_docstrings=True,
    )

    # Servers
    HOST: str = "127.0.0.1"
    """The address that the daemon listens on. Any other than loopback opens it to the network."""
    PORT: Annotated[int, Field(ge=0, le=65535)] = 3737
    """The daemon's port. When this is in use it takes a free one, and keeps that for later starts."""
    ALLOWED_HOSTS: str = ""
    """Host names, comma-separated, that requests may name besides loopback."""
    TOKEN: SecretStr | None = None
    """The owner's bearer token. Generated when unset."""
    NEO4J_URI: str | None = None
    """Your own Neo4j. When unset, Edward runs one."""
    NEO4J_USER: str = "neo4j"
    """The user for `NEO4J_URI`."""
    NEO4J_PASSWORD: SecretStr | None = None
    """The password for `NEO4J_URI`."""
    NEO4J_DATABASE: str = "neo4j"
    """The database at `NEO4J_URI`."""
    REDIS_URL: SecretStr | None = None
    """Your own Redis or Valkey. When unset, Edward runs one."""
    NEO4J_HEAP_MB: Count = 256
    """The heap of the Neo4j that Edward runs."""
    NEO4J_PAGE_CACHE_MB: Count = 96
    """The page cache of the Neo4j that Edward runs."""
    MAVEN_MIRROR: str | None = None
    """A Maven repository to download jars from."""
    CONDA_MIRROR: str | None = None
    """A mirror of conda-forge to download Java and Redis from."""
    MIN_FREE_DISK_MB: Annotated[int, Field(ge=0)] = 200
    """With less free disk than this, Edward refuses to write to or start its own Neo4j."""
    INDEX_MEMORY_MB: Count = 1024
    """Past this, the indexes of the minds used longest ago leave memory."""
    WORKERS: Annotated[int, Field(ge=0, le=64)] | None = None
    """The most processes that share a busy daemon's recalls. Unset, one for each other core, up to 7."""
    BACKUP_DIR: Path | None = None
    """A folder, best on another disk, that gets a copy of each of Edward's own backups."""
    BACKUP_KEEP: Count = 7
    """How many of Edward's own backups to keep."""

    # Models
    EMBEDDING_MODEL: str = "Xenova/all-MiniLM-L6-v2"
    """A Hugging Face repository, or a folder, with `tokenizer.json` and an ONNX sentence model."""
    EMBEDDING_FILE: str = "onnx/model_quantized.onnx"
    """The ONNX file within `EMBEDDING_MODEL`."""
    MODEL_DIR: Path | None = None
    """A folder of checkpoints, each in a folder named like its repository, to use in place of downloads."""
    MODEL_IDLE_SECONDS: Positive = 600
    """A model that has not been used for this long leaves memory. The English embedding model stays."""
    READ_FACTS: bool = True
    """Has a model read roles, rent, codes and the like from new lines, in the background."""
    LLM_URL: str | None = None
    """An OpenAI-compatible server that writes answers. Recalled lines, and some for Facts, are sent to it."""
    LLM_MODEL: str | None = None
    """The model to ask for at `LLM_URL`."""
    LLM_KEY: SecretStr | None = None
    """The key for `LLM_URL`."""
    LLM_TIMEOUT: Positive = 60
    """Seconds to wait for the language model. For `LLM_FILE` it is 300 unless set."""
    LLM_FILE: Path | None = None
    """A GGUF model that Edward runs with llama.cpp when `LLM_URL` is unset. `edward llm setup` sets it."""
    LLM_IDLE_SECONDS: Annotated[float, Field(gt=0, le=604_800)] = 300
    """Idle seconds after which Edward stops the model of `LLM_FILE`."""

    # Cleaning
    STOP_WORDS: str = ""
    """Words, comma-separated, that teach nothing, besides the stop words of each line's language."""

    # Recall bundle
    BUNDLE_SEEDS: Count = 16
    """How many of a line's tokens call things to mind."""
    BUNDLE_WIDTH: Count = 3
    """Synapses and successors taken for each Concept, and Moments taken for the whole bundle."""
    RECALL_AGG_SEED_CONCEPT: Weight = 1.0
    """The weight of a matching Concept in the bundle's VAD."""
    RECALL_AGG_SYNAPSE_STRENGTH_MULT: Weight = 0.5
    """A neighbour's weight is its strength, clamped to 1, times this."""
    RECALL_AGG_MOMENT: Weight = 0.5
    """The weight of a Moment."""
    RECALL_AGG_MEMORY_MOMENT: Weight = 1.0
    """The weight of a Moment that is a Memory."""
    RECALL_AGG_CHAIN_NEXT: Weight = 0.3
    """A predicted Concept's weight is its probability times this."""

    # Mood
    RECALL_BLEND_WEIGHT: Share = 0.15
    """The bundle's share when it mixes with a line's own VAD."""
    MOOD_CARRYOVER: Share = 0.6
    """The prior mood's share in the new mood."""
    MOOD_IMPACT_ON_MOMENT: Share = 0.2
    """The prior mood's share in a Moment's VAD."""
    MOOD_HALF_LIFE: Positive = 6 * 3600
    """Idle seconds in which the mood relaxes halfway to neutral."""

    # Moments
    MOMENT_GAP: Positive = 1800
    """Seconds of silence that end a Moment. A mind keeps the value it began with until it is rebuilt."""
    MEMORY_MIN_SALIENCE: Share = 1.0
    """A line this salient makes its Moment a Memory."""
    MEMORY_MIN_USES: Count = 5
    """A Moment recalled this often becomes a Memory."""
    WORKING_MEMORY_TOKENS: Count = 24
    """How many recent tokens working memory holds."""

    # Learning
    SYNAPSE_BASE_DELTA: Positive = 0.2
    """What a pair of tokens gains from one line, times the line's salience."""
    SYNAPSE_ALL_PAIRS_TOKENS: Count = 8
    """A line with up to this many distinct tokens pairs each with each."""
    SYNAPSE_WINDOW: Count = 2
    """In a longer line, a token pairs with this many that follow it."""
    LINE_MAX_TOKENS: Count = 5000
    """A line teaches its first tokens, up to this many."""
    CORE_SYNAPSE_MIN_STRENGTH: Positive = 1.0
    """The strength at which a synapse can become core."""
    CORE_SYNAPSE_MIN_MOMENTS: Count = 3
    """The Moments in which a synapse must be seen to become core."""
    RECALL_SYNAPSE_DELTA: Weight = 0.02
    """What a synapse gains when both its Concepts are recalled together."""
    RECALL_SYNAPSE_CAP: Share = 0.6
    """Recall strengthens a synapse up to this share of `CORE_SYNAPSE_MIN_STRENGTH`."""

    # Fading, in days of the lived clock
    LIVED_MAX_IDLE_DAYS: Positive = 7
    """The most that one silence adds to the lived clock."""
    SYNAPSE_HALF_LIFE_DAYS: Annotated[float, Field(ge=1, allow_inf_nan=False)] = 60
    """Lived days in which a weak synapse loses half its strength."""
    SYNAPSE_SCALE_DOWN: Weight = 0.5
    """How much faster than that a strong synapse fades, for each unit of strength."""
    SYNAPSE_FLOOR: Positive = 0.01
    """A synapse that has faded to this is pruned."""
    INACTIVE_AFTER_DAYS: Positive = 30
    """Lived days without use after which a Concept or Moment is inactive."""
    DORMANT_AFTER_DAYS: Positive = 90
    """Lived days without use after which it is dormant."""
    FORGOTTEN_AFTER_DAYS: Positive = 270
    """Lived days without use after which it is forgotten: archived, and still found by a good cue."""
    SLEEP_EVERY_HOURS: Weight = 24
    """How often each mind sleeps by itself; 0 for never."""

    # Recall
    RECALL_BUDGET: Count = 1000
    """The default size of the block, in tokens."""

    @property
    def embedding(self) -> str:
        """Names the model that a mind's vectors came from."""
        return f"{self.EMBEDDING_MODEL}/{self.EMBEDDING_FILE}"

    @classmethod
    def load(cls, home: Path) -> Self:
        try:
            return cls(_env_file=home / ".env")
        except ValidationError as error:
            first = error.errors()[0]
            raise BadInput(f"The setting EDWARD_{first['loc'][0]} is not valid: {first['msg']}.") from None
        except SettingsError as error:
            raise BadInput(f"Edward's settings cannot be read: {error}.") from None
