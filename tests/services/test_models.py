import shutil

import pytest

from edward.errors import NotFound
from edward.models.catalogue import MULTILINGUAL
from edward.models.files import converted_folder
from edward.requests.admin import ShowStatus
from edward.requests.lines import Capture
from edward.requests.models import FetchModels, ListModels
from edward.requests.recall import Recall
from edward.services.brain import EdwardBrain

ENGLISH = ["I took the bins out", "wat u fecker", "ok ok", "Lunch with José at Café Müller", "🙂 ¯\\_(ツ)_/¯"]
RUSSIAN = ["Сегодня идёт дождь", "У машины сломалась коробка передач", "Вчера мы ходили в кино"]


@pytest.fixture
def offline(brain, addresses, cache, tmp_path, monkeypatch):
    """A brain with only the English model, and no network."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    english = "models/Xenova--all-MiniLM-L6-v2"
    shutil.copytree(cache / english, tmp_path / english)
    opened = EdwardBrain(brain.settings, addresses, tmp_path)
    opened.start()
    yield opened
    opened.close()


def multilingual(brain):
    return next(one for one in brain.handle(ListModels())["models"] if one["name"] == "multilingual")


def test_english_asks_for_no_other_model(offline, mind):
    offline.handle(Capture(mind=mind, events=[{"text": text} for text in ENGLISH]))
    assert "warning" not in offline.handle(Recall(mind=mind, query="bins"))
    assert (multilingual(offline)["state"], multilingual(offline)["problem"]) == ("missing", None)
    assert offline.engine.minds.get(mind).underived == 0


def test_lines_kept_offline_are_found_by_meaning_once_the_model_arrives(offline, mind, cache, wait_until):
    def recall(query):
        return offline.handle(Recall(mind=mind, query=query))

    offline.handle(Capture(mind=mind, events=[{"text": text} for text in RUSSIAN + ENGLISH[:1]]))
    wait_until(lambda: multilingual(offline)["problem"])
    before = recall("машины")
    assert before["nodes"][0]["text"] == RUSSIAN[1]
    assert "multilingual model" in before["warning"] and "is missing" in before["warning"]
    offline.derivation.derive(mind)
    status = offline.handle(ShowStatus(mind=mind))
    assert (status["unread"], status["revision"]) == (3, before["revision"])

    converted_folder(MULTILINGUAL, offline.cache).symlink_to(converted_folder(MULTILINGUAL, cache))
    offline.derivation.derive(mind)
    after = recall("What is wrong with my car?")
    assert after["nodes"][0]["text"] == RUSSIAN[1] and after["nodes"][0]["cosine"] > 0.3
    assert "warning" not in after and offline.handle(ShowStatus(mind=mind))["unread"] == 0


def test_an_unknown_model_is_refused_with_the_known_names(brain):
    with pytest.raises(NotFound, match=r"'gpt'; there are .*multilingual"):
        brain.handle(FetchModels(names=["gpt"]))
