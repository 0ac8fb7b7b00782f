import json
import time
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from edward.config import Settings
from edward.errors import Unavailable
from edward.models.catalogue import Model
from edward.models.pool import ModelPool
from fitting.conversion import reference

TINY = Model("tiny", "testing", "nobody/tiny", "0" * 40, "MIT", 1, "vocab.txt")
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "the", "kay", "##ak", "sank", ".", "[", "]", "sep"]
WIDTH = 32


def write_checkpoint(folder, family="bert", head="Model"):
    random = np.random.default_rng(0)
    dense = {"qa_outputs": 2, "classifier": 3, "classifier.out_proj": 3}
    square = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    square = [f"encoder.layer.0.{name}" for name in (*square, "intermediate.dense", "output.dense")]
    dense |= dict.fromkeys([*square, "pooler.dense", "classifier.dense"], WIDTH)
    shapes = {
        f"embeddings.{name}_embeddings.weight": (16, WIDTH) for name in ("word", "position", "token_type")
    }
    for name, size in dense.items():
        shapes |= {f"{name}.weight": (size, WIDTH), f"{name}.bias": (size,)}
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    tensors = {
        name: random.normal("Norm.weight" in name, 0.2, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    config = {"model_type": family, "architectures": [family + head], "hidden_act": "gelu", "pad_token_id": 1}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-5}
    (folder / "tiny").mkdir()
    save_file(tensors, folder / "tiny/model.safetensors")
    (folder / "tiny/config.json").write_text(json.dumps(config))
    (folder / "tiny/tokenizer_config.json").write_text("{}")
    (folder / "tiny/vocab.txt").write_text("\n".join(WORDS))
    return tensors, config


def pool_in(folder, **settings):
    return ModelPool(Settings(MODEL_DIR=folder, **settings), folder / "cache")


@pytest.mark.parametrize("family", ["bert", "roberta"])
@pytest.mark.parametrize(
    "head", ["Model", "ForQuestionAnswering", "ForTokenClassification", "ForSequenceClassification"]
)
def test_a_converted_model_agrees_with_its_checkpoint(tmp_path, family, head):
    tensors, config = write_checkpoint(tmp_path, family, head)
    ids, types = {
        "bert": ([2, 4, 5, 3, 7, 8, 3], [0, 0, 0, 0, 1, 1, 1]),
        "roberta": ([2, 4, 5, 3, 3, 7, 8, 3], [0] * 8),
    }[family]
    output = pool_in(tmp_path).get(TINY).run([4, 5], [7, 8])
    np.testing.assert_allclose(output, reference(tensors, config, ids, types), atol=0.15)


def test_a_tuning_is_merged_into_a_conversion_of_its_own(tmp_path):
    tensors, config = write_checkpoint(tmp_path, head="ForQuestionAnswering")
    random, dense = np.random.default_rng(1), "encoder.layer.0.output.dense.weight"
    up, down = random.normal(0, 0.3, (WIDTH, 2)), random.normal(0, 0.3, (2, WIDTH))
    head = {"qa_outputs.weight": random.normal(0, 0.2, (3, WIDTH)), "qa_outputs.bias": np.ones(3)}
    np.savez(tmp_path / "tuning.npz", **head, **{f"{dense}.up": up, f"{dense}.down": down})
    assert pool_in(tmp_path).get(TINY).run([4, 5]).shape == (4, 2)
    output = pool_in(tmp_path).get(replace(TINY, tuning=tmp_path / "tuning.npz")).run([4, 5])
    tuned = tensors | head | {dense: tensors[dense] + up @ down}
    np.testing.assert_allclose(output, reference(tuned, config, [2, 4, 5, 3], [0] * 4), atol=0.15)


def test_a_branch_has_its_own_changes_and_leaves_the_model_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("edward.models.conversion.LOWER_LAYERS", 0)
    tensors, config = write_checkpoint(tmp_path)
    random, dense = np.random.default_rng(1), "encoder.layer.0.output.dense.weight"
    up, down = random.normal(0, 0.3, (WIDTH, 2)), random.normal(0, 0.3, (2, WIDTH))
    np.savez(tmp_path / "branch.npz", **{f"{dense}.up": up, f"{dense}.down": down})
    encoder = pool_in(tmp_path).get(replace(TINY, branch=tmp_path / "branch.npz"))
    changed, given = tensors | {dense: tensors[dense] + up @ down}, ([2, 4, 5, 3], [0] * 4)
    np.testing.assert_allclose(encoder.run_branch([4, 5]), reference(changed, config, *given), atol=0.15)
    np.testing.assert_allclose(encoder.run([4, 5]), reference(tensors, config, *given), atol=0.15)


def test_each_token_knows_its_word_and_a_typed_special_token_stays_text(tmp_path):
    write_checkpoint(tmp_path)
    text = "The\nkayak [SEP]"
    tokens = pool_in(tmp_path).get(TINY).tokens(text)
    assert [WORDS[token] for token in tokens.ids] == ["the", "kay", "##ak", "[", "sep", "]"]
    assert [text[start:end] for start, end in tokens.spans] == ["The", "kayak", "kayak", "[", "SEP", "]"]


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_model_is_fetched_in_the_background_converted_once_and_unloaded_when_idle(tmp_path):
    write_checkpoint(tmp_path)
    pool = pool_in(tmp_path, MODEL_IDLE_SECONDS=0.05)
    assert pool.state(TINY) == "missing"
    assert pool.get_if_fetched(TINY) is None
    wait_for(lambda: pool.get_if_fetched(TINY))
    wait_for(lambda: pool.state(TINY) == "ready")
    (tmp_path / "tiny/model.safetensors").unlink()
    assert pool_in(tmp_path).get(TINY).run([4]).shape == (3, WIDTH)


def test_offline_the_missing_model_and_its_purpose_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    pool = pool_in(tmp_path)
    with pytest.raises(Unavailable, match="The tiny model, for testing, is missing"):
        pool.get(TINY)
    assert pool.get_if_fetched(TINY) is None
    assert "could not download" in pool.why_missing(TINY)


def test_a_damaged_checkpoint_is_named(tmp_path):
    write_checkpoint(tmp_path)
    (tmp_path / "tiny/model.safetensors").write_text("cut short")
    with pytest.raises(Unavailable, match="tiny cannot be read"):
        pool_in(tmp_path).get(TINY)
