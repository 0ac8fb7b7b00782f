import pytest

from edward.home import Home
from edward.runtime.folders import store_folder, tidy_stores


@pytest.mark.parametrize(
    ("left", "kept"),
    [
        ({"store": "former", "spare": "half filled"}, "former"),
        ({"old": "former", "spare": "new"}, "new"),
        ({"old": "former", "store": "new"}, "new"),
    ],
)
def test_a_crash_at_any_step_of_a_swap_leaves_one_whole_store(tmp_path, left, kept):
    home = Home(tmp_path, tmp_path / "cache")
    for name, content in left.items():
        (tmp_path / "neo4j" / name).mkdir(parents=True)
        (tmp_path / "neo4j" / name / "data").write_text(content)
    tidy_stores(home)
    assert list((tmp_path / "neo4j").iterdir()) == [store_folder(home)]
    assert (store_folder(home) / "data").read_text() == kept
