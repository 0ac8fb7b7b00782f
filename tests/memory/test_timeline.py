from datetime import UTC, datetime, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from edward.memory.timeline import NONE, Timeline
from edward.model import Line

START = datetime(2024, 1, 1, tzinfo=UTC)


def lines_at(said):
    return [
        Line(str(seq), "text", START + timedelta(minutes=minute), episode=episode, seq=seq)
        for seq, (minute, episode) in enumerate(said, 1)
    ]


def grouping(timeline):
    for moment in timeline.moments.values():
        chain = [NONE, *moment.rows, NONE]
        assert [timeline.after[row] for row in moment.rows] == chain[2:]
        assert [timeline.before[row] for row in moment.rows] == chain[:-2]
        assert all(timeline.lines[a].at <= timeline.lines[b].at for a, b in pairwise(moment.rows))
        assert moment.summary.lines == len(moment.rows)
    return {line.id: timeline.moment(row).id for row, line in timeline.lines.items()}


def grouped(lines, batch=1000):
    timeline = Timeline(gap=1800)
    for start in range(0, len(lines), batch):
        timeline.add(lines[start : start + batch])
    return timeline


def test_a_line_that_bridges_two_moments_merges_them():
    early, late, bridge = lines_at([(0, "a"), (50, "a"), (25, "a")])
    timeline = grouped([early, late])
    assert len(timeline.moments) == 2
    timeline.add([bridge])
    assert len(set(grouping(timeline).values())) == 1


said = st.lists(st.tuples(st.integers(0, 400), st.sampled_from("ab")), min_size=1, max_size=30)


@given(said, st.randoms(), st.integers(1, 7))
def test_moments_do_not_depend_on_order_or_batch_size(said, random, batch):
    lines = lines_at(said)
    assert grouping(grouped(random.sample(lines, len(lines)), batch)) == grouping(grouped(lines))


@given(said, st.data())
def test_removing_lines_leaves_the_moments_of_the_rest(said, data):
    lines = lines_at(said)
    gone = data.draw(st.sets(st.integers(0, len(lines) - 1)))
    timeline = grouped(lines)
    timeline.remove(gone)
    assert grouping(timeline) == grouping(
        grouped([line for row, line in enumerate(lines) if row not in gone])
    )
