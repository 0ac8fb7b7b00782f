"""The minds that the ranker learns from and is measured on: data sets as they are, and recast."""

import codecs
import pickle
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import regex

from edward.config import Settings
from edward.evaluation.haystacks import Haystack, Question, read_haystacks
from edward.ingest.reader import Reader
from edward.language.languages import ENGLISH, stem, stop_words
from edward.language.marks import marks
from edward.language.terms import pack, terms
from edward.language.tokens import learning_tokens
from edward.language.words import sentences, words
from edward.memory.index import LineIndex, Outline
from edward.memory.timeline import Timeline
from edward.model import ASSISTANT, USER, Line
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import Embedder, Vectors, pack_vectors, unit
from edward.recall.embedding import EmbeddedQuery, embed_query

MEMORIES = Path(__file__).with_name("memories")
# The reader and the answer map learn from these. Ask's judge learns from the others, which are as new to
# those two as a user's lines are.
TUNED_ON = Path(__file__).with_name("tuning_memories.txt").read_text().split()
CONVERSATIONS = Path(__file__).with_name("conversations")
PREFERENCES = Path(__file__).with_name("preferences.txt")
FOLDS = 4
WHOLE_CHATS = 24  # of LongMemEval's haystacks
RECAST = 16  # of the natural memories
CIPHER = "eo"  # stands for a language with no stemmer or thesaurus
TRANSLATION_NOISE = 0.3
NAMES = ("Marisol", "Tobias", "Ingrid", "Kwame", "Helena", "Rafael", "Yasmin", "Conrad")
ABOUT_ASSISTANT = (
    "What did you say about {}?",
    "{}",
    "What was that about {}?",
    "Remind me what you suggested for {}",
)
ACKNOWLEDGEMENTS = (
    "Noted.",
    "Thanks for telling me, I'll bear that in mind.",
    "Understood! How can I help today?",
)


@dataclass
class Mind:
    kind: str
    fold: int  # a recast mind stays in the fold of its haystack
    lines: list[Line]
    questions: list[Question]
    asked_in_cipher: bool = False
    is_understood: bool = True
    id: str | int = ""

    def embedded(self, embedder: Embedder, question: Question, outline: Outline) -> EmbeddedQuery:
        if not self.asked_in_cipher:
            return embed_query(embedder, question.question, outline)
        text = _cipher(question.question, keep_names=True, leave_out=stop_words(ENGLISH))
        [vector] = embedder.whole([_as_translated(embedder, question.question, self.is_understood)])
        return EmbeddedQuery(text, CIPHER, vector, self.is_understood, has_default_model=True)


def index_of(lines: list[Line]) -> LineIndex:
    index = LineIndex(Timeline(Settings().MOMENT_GAP))
    index.add(index.timeline.add(lines))
    return index


class Sets:
    """Reads each set once, and keeps the result in `cache`."""

    def __init__(self, data: Path, cache: Path, reader: Reader) -> None:
        self._data, self._cache, self._reader = data, cache, reader
        reader.models.fetch(MULTILINGUAL)

    def for_fitting(self) -> list[Mind]:
        """Only what allows commercial use."""
        chance = random.Random(0)
        natural = self._kept("natural", lambda: self._natural(MEMORIES))
        chats = self._public("longmemeval", WHOLE_CHATS)
        stories = [_sampled(mind, 30, chance) for mind in self._public("fairytaleqa", 16)]
        english = chance.sample([mind for mind in natural if "other languages" not in mind.kind], RECAST)
        diaries = [mind for mind in english if mind.kind == "natural diaries"]
        planted = self._kept("preferences", lambda: _with_preferences(chats, self._reader))
        minds = [
            *natural,
            *chats,
            *self._kept("longmemeval, planted", lambda: self._planted(chats)),
            *stories,
            *(_sampled(mind, 150, chance) for mind in self._public("molweni", 2)),
            *(_quoted(mind, chance) for mind in chats),
            *(_by_keywords(mind, chance) for mind in english),
            *(tiny for mind in diaries for tiny in _tiny(mind, chance)),
            *(_as_notes(mind, chance) for mind in diaries),
            *(_named(mind, chance.choice(NAMES)) for mind in english if mind not in diaries),
            *_conversations(diaries, chance),
            *self._kept("friends", self._friends),
            *planted,
            *_tiny_with_preference(planted, diaries, chance),
            *self._kept("ciphered", lambda: _in_cipher(english + stories, self._reader.embedder)),
        ]
        plain = ("natural diaries", "friends", "fairytaleqa", "keywords", "cipher: both", "cipher: lines")
        return [*minds, *_among_strangers([mind for mind in minds if mind.kind in plain], diaries, chance)]

    def for_measuring(self) -> list[Mind]:
        return [*self._public("locomo", 5), *self._public("prefeval", 10), *self._kept("xquad", self._xquad)]

    def held_out(self) -> list[Mind]:
        return list(self._natural(MEMORIES / "held_out"))

    def _kept(self, name: str, make: Callable[[], Iterator[Mind]]) -> list[Mind]:
        file = self._cache / f"{name}.minds"
        if not file.exists():
            file.write_bytes(pickle.dumps(list(make())))
        return pickle.loads(file.read_bytes())

    def _public(self, name: str, count: int) -> list[Mind]:
        haystacks = enumerate(islice(read_haystacks(self._data / f"{name}.jsonl.xz"), count))
        return self._kept(name, lambda: (self._mind(name, place, each) for place, each in haystacks))

    def _natural(self, folder: Path) -> Iterator[Mind]:
        def kind(haystack: Haystack) -> str:
            genre = "natural chats" if haystack.genre == "chat" else "natural diaries"
            return genre if haystack.language == ENGLISH else "natural, other languages"

        for place, haystack in enumerate(sorted(read_haystacks(folder), key=kind)):
            yield self._mind(kind(haystack), place, haystack)

    def _planted(self, chats: list[Mind]) -> Iterator[Mind]:
        """LongMemEval's other questions, each with its own conversations among those of one of `chats`.

        Reading the other haystacks whole would take twenty times as long.
        """

        def answering(messages: Iterable[tuple[str, str | None]], question: Question) -> set[str | None]:
            return {episode for id, episode in messages if id in question.evidence}

        haystacks = enumerate(read_haystacks(self._data / "longmemeval.jsonl.xz"))
        for place, haystack in islice(haystacks, len(chats), None):
            chat, said = chats[place % len(chats)], haystack.messages
            own = answering(((each["id"], each["episode"]) for each in said), haystack.questions[0])
            theirs = answering(((line.id, line.episode) for line in chat.lines), chat.questions[0])
            kept = haystack.model_copy(update={"messages": [each for each in said if each["episode"] in own]})
            mind = self._mind("longmemeval", place, kept)
            shift = datetime.fromisoformat(said[-1]["at"]) - chat.lines[-1].at
            others = [
                replace(line, id=f"other {line.id}", episode=f"other {line.episode}", at=line.at + shift)
                for line in chat.lines
                if line.episode not in theirs
            ]
            yield replace(mind, lines=sorted(others + mind.lines, key=lambda line: line.at))

    def _friends(self) -> Iterator[Mind]:
        """Each conversation, among the others' lines as if the same two people had said them."""
        minds = [
            self._mind("friends", place, each) for place, each in enumerate(read_haystacks(CONVERSATIONS))
        ]
        for mind in minds:
            lines, names = list(mind.lines), sorted({line.speaker for line in mind.lines})
            for other in (other for other in minds if other is not mind):
                renamed = dict(zip(sorted({line.speaker for line in other.lines}), names, strict=True))
                shift = mind.lines[0].at - other.lines[0].at - timedelta(days=17 + other.fold)
                for line in other.lines:
                    moved = {"speaker": renamed[line.speaker], "at": line.at + shift}
                    lines.append(replace(line, id=f"{other.fold} {line.id}", **moved))
            yield replace(mind, lines=lines)

    def _xquad(self) -> Iterator[Mind]:
        english, *others = read_haystacks(self._data / "xquad.jsonl.xz")
        for haystack in others[:6]:
            mind = self._mind("xquad, asked in English", 0, haystack)
            pairs = zip(mind.questions, english.questions, strict=True)
            asked = [own.model_copy(update={"question": other.question}) for own, other in pairs]
            yield replace(mind, questions=asked[::4])
            yield replace(mind, kind="xquad, asked in its language", questions=mind.questions[::12])

    def _mind(self, kind: str, place: int, haystack: Haystack) -> Mind:
        lines = [Line(**each | {"at": datetime.fromisoformat(each["at"])}) for each in haystack.messages]
        return Mind(kind, place % FOLDS, self._reader.read(lines), haystack.questions, id=haystack.id)


def _sampled(mind: Mind, count: int, chance: random.Random) -> Mind:
    return replace(mind, questions=chance.sample(mind.questions, min(count, len(mind.questions))))


def in_third_person(question: str, name: str) -> str:
    verbs = {"do": "does", "am": "is", "have": "has"}
    asked = regex.sub(r"(?i)\b(do|am|have)(?= i\b)", lambda verb: verbs[verb[0].lower()], question)
    return regex.sub(r"(?i)\b(?:i|me)\b", name, regex.sub(r"(?i)\bmy\b", f"{name}'s", asked))


def _named(mind: Mind, name: str) -> Mind:
    """The user under a name, with the questions about them in the third person."""
    lines = [replace(line, speaker=name) if line.speaker == USER else line for line in mind.lines]
    questions = []
    for each in mind.questions:
        asked = in_third_person(each.question, name)
        if asked != each.question:
            questions.append(each.model_copy(update={"question": asked}))
    return Mind("third person", mind.fold, lines, questions)


def _conversations(diaries: list[Mind], chance: random.Random) -> Iterator[Mind]:
    """Two diarists who take turns to tell their news."""
    for mind in diaries:
        other = chance.choice([each for each in diaries if each is not mind])
        own, theirs = map(_named, (mind, other), chance.sample(NAMES, 2))
        replies = [replace(line, id=f"other {line.id}") for line in theirs.lines]
        lines = []
        for place, line in enumerate(own.lines):
            lines += [line, replace(replies[place % len(replies)], id=f"reply {place}", at=line.at)]
        yield Mind("two diarists", mind.fold, lines, own.questions)


def _as_notes(mind: Mind, chance: random.Random) -> Mind:
    """Lines typed one after another that have nothing to do with their neighbours."""
    lines = []
    for _, group in groupby(mind.lines, lambda line: (line.at.year, line.at.month)):
        month = list(group)
        lines += [replace(line, at=month[0].at + timedelta(seconds=20 * at)) for at, line in enumerate(month)]
    undated = [each for each in mind.questions if each.kind in ("fact", "yesno", "list", "none")]
    return Mind("notes", mind.fold, lines, undated)


def _tiny(mind: Mind, chance: random.Random) -> Iterator[Mind]:
    """For some questions, a mind of the evidence and a few other lines, in one Moment or in several."""
    for question in chance.sample(mind.questions, len(mind.questions) // 2):
        needed = {*question.evidence, *(id for old in question.outdated for id in old.evidence)}
        needed.update(line.id for line in chance.sample(mind.lines, chance.randint(2, 20)))
        lines = [line for line in mind.lines if line.id in needed]
        if question.kind == "fact" and chance.random() < 0.4:  # only the assistant said it
            lines = [
                replace(line, speaker=ASSISTANT) if line.id in question.evidence else line for line in lines
            ]
        if chance.random() < 0.6 and question.kind != "day":
            lines = [
                replace(line, at=lines[0].at + timedelta(seconds=9 * at)) for at, line in enumerate(lines)
            ]
        yield Mind("tiny", mind.fold, lines, [question])


def _tiny_with_preference(planted: list[Mind], diaries: list[Mind], chance: random.Random) -> Iterator[Mind]:
    """A preference, and a few other lines that were said together at another time."""
    for mind in planted:
        others = [line for diary in diaries for line in diary.lines if len(line.text) < 120]
        for question in chance.sample(mind.questions, 8):
            stated = next(line for line in mind.lines if line.id in question.evidence)
            at = stated.at + timedelta(days=chance.randint(-60, 200))
            picked = enumerate(chance.sample(others, chance.randint(4, 20)))
            lines = [stated, *(replace(line, id=str(place), at=at) for place, line in picked)]
            yield Mind("tiny, with a preference", mind.fold, lines, [question])


def _among_strangers(minds: list[Mind], diaries: list[Mind], chance: random.Random) -> Iterator[Mind]:
    """One line that answers, typed in one go with a few short and unrelated English ones."""
    short = [line for diary in diaries for line in diary.lines if len(line.text) < 100]
    for mind in minds:
        single = [each for each in mind.questions if len(each.evidence) == 1 and each.kind != "day"]
        for question in chance.sample(single, min(len(single), 12)):
            answer = next(line for line in mind.lines if line.id in question.evidence)
            others = chance.sample(short, chance.randint(3, 12)) + chance.sample(mind.lines, 2)
            lines = [
                answer,
                *(replace(line, id=f"other {at}") for at, line in enumerate(others) if line is not answer),
            ]
            moved = {"episode": None, "speaker": answer.speaker}
            lines = [
                replace(line, at=answer.at + timedelta(seconds=9 * at), **moved)
                for at, line in enumerate(chance.sample(lines, len(lines)))
            ]
            yield replace(mind, kind="among strangers", lines=lines, questions=[question])


def _by_keywords(mind: Mind, chance: random.Random) -> Mind:
    """One or two rare words of a line, which the lines that hold them answer."""
    stems = {line.id: set(stem(words(line.text), ENGLISH)) for line in mind.lines}
    questions = []
    for line in chance.sample(mind.lines, 30):
        if tokens := [token for token in line.reading.tokens if token.isalpha()]:
            asked = chance.sample(tokens, min(len(tokens), chance.randint(1, 2)))
            holders = [id for id, held in stems.items() if held.issuperset(stem(asked, ENGLISH))]
            if 0 < len(holders) <= 8:
                questions.append(Question(question=" ".join(asked), evidence=holders))
    return Mind("keywords", mind.fold, mind.lines, questions)


def _quoted(mind: Mind, chance: random.Random) -> Mind:
    """Questions made from words that the assistant used."""
    questions = []
    for line in chance.sample([line for line in mind.lines if line.speaker == ASSISTANT], 5):
        said = [learning_tokens(sentence, ENGLISH) for sentence in sentences(line.text)]
        if long := [tokens for tokens in said if len(tokens) >= 6]:
            tokens = chance.choice(long)
            start = chance.randrange(len(tokens) - 5)
            asked = chance.choice(ABOUT_ASSISTANT).format(
                " ".join(tokens[start : start + chance.randint(3, 6)])
            )
            questions.append(Question(question=asked, evidence=[line.id]))
    return Mind("quoted", mind.fold, mind.lines, questions)


def _with_preferences(chats: list[Mind], reader: Reader) -> Iterator[Mind]:
    """Stated preferences, planted among a user's chats with an assistant."""
    chance = random.Random(0)
    for number, paragraph in enumerate(PREFERENCES.read_text().split("\n\n")):
        pairs = [row.split(" | ") for row in paragraph.splitlines() if not row.startswith("#")]
        for chat in chance.sample([chat for chat in chats if chat.fold == number % FOLDS], 3):
            planted, replies = [], [line for line in chat.lines if line.speaker == ASSISTANT]
            for place, ((statement, _), last) in enumerate(
                zip(pairs, chance.sample(replies, len(pairs)), strict=True)
            ):
                planted.append(replace(last, id=f"stated {place}", text=statement, speaker=USER))
                planted.append(replace(last, id=f"noted {place}", text=chance.choice(ACKNOWLEDGEMENTS)))
            questions = [
                Question(question=asked, evidence=[f"stated {at}"]) for at, (_, asked) in enumerate(pairs)
            ]
            yield Mind("preferences", chat.fold, chat.lines + reader.read(planted), questions)


def _in_cipher(minds: list[Mind], embedder: Embedder) -> Iterator[Mind]:
    """As if in another language: the words in cipher, and the vectors from the multilingual model."""
    chance = random.Random(0)
    for place, mind in enumerate(minds):
        keep_names = place % 2 == 0  # as between languages of one script

        def foreign(line: Line, keep_names: bool = keep_names, is_understood: bool = True) -> Line:
            text = _cipher(line.text, keep_names)
            said, vectors = words(text), _as_translated(embedder, line.text, is_understood)
            read = {
                "terms": pack(terms(said, CIPHER)),
                "marks": marks(text, said),
                "vectors": pack_vectors(vectors),
            }
            return replace(line, text=text, reading=replace(line.reading, language=CIPHER, **read))

        def recast(kind: str, lines: list[Line], count: int, mind: Mind = mind, **asked: bool) -> Mind:
            return _sampled(Mind(f"cipher: {kind}", mind.fold, lines, mind.questions, **asked), count, chance)

        yield recast("lines", [foreign(line) for line in mind.lines], 20)
        yield recast("some lines", [foreign(line) if line.at.day % 2 else line for line in mind.lines], 12)
        yield recast("questions", mind.lines, 8, asked_in_cipher=True)
        yield recast("both", [foreign(line, True) for line in mind.lines], 12, asked_in_cipher=True)
        unread = [foreign(line, True, False) for line in mind.lines]
        yield recast("both, with no model", unread, 6, asked_in_cipher=True, is_understood=False)


def _cipher(text: str, keep_names: bool, leave_out: frozenset[str] = frozenset()) -> str:
    def ciphered(word: regex.Match[str]) -> str:
        if word[0].lower() in leave_out:
            return ""
        is_name = keep_names and word[0].istitle() and word.start() and len(word[0]) > 2
        return word[0] if is_name else "q" + codecs.encode(stem([word[0].lower()], ENGLISH)[0], "rot13")

    return regex.sub(r"\p{L}+", ciphered, text)


def _as_translated(embedder: Embedder, text: str, is_understood: bool) -> Vectors:
    """A translation's vector is near the original's. Without the model, little of the meaning is left."""
    [vectors] = embedder.pieces([text], encoders=[embedder.models.get(MULTILINGUAL)])
    noise = unit(np.random.default_rng(list(text.encode())).normal(size=vectors.shape).astype(np.float32))
    return unit(vectors + noise * TRANSLATION_NOISE if is_understood else vectors * 0.3 + noise + 0.06)
