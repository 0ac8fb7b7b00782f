"""How one line moves a mood, and how salient it is."""

from dataclasses import dataclass, replace

from edward.config import Settings
from edward.model import NEUTRAL, Line, Mood, Vad


@dataclass(frozen=True, slots=True)
class Feeling:
    """Each VAD on the way from a line to its Moment."""

    own: Vad
    bundle: Vad | None
    blended: Vad
    prior: Vad
    effective: Vad
    moment: Vad


def relaxed(mood: Mood, now: float, settings: Settings) -> Vad:
    return NEUTRAL.toward(mood.vad, 0.5 ** (max(now - mood.at, 0.0) / settings.MOOD_HALF_LIFE))


def blend(own: Vad, bundle: Vad | None, prior: Vad, settings: Settings) -> Feeling:
    blended = own if bundle is None else own.toward(bundle, settings.RECALL_BLEND_WEIGHT)
    effective = blended.toward(prior, settings.MOOD_CARRYOVER)
    moment = effective.toward(prior, settings.MOOD_IMPACT_ON_MOMENT)
    return Feeling(own, bundle, blended, prior, effective, moment)


def salience(vad: Vad) -> float:
    return min(vad.arousal + abs(vad.valence - 0.5) + abs(vad.dominance - 0.5), 1.0)


def reappraised(line: Line, was: Vad, settings: Settings) -> Line:
    """`line`, with what followed from its earlier VAD moved as far as that VAD has."""
    if line.vad == was:
        return line
    share = blend(Vad(1, 1, 1), None, Vad(0, 0, 0), settings).moment.valence
    felt = (
        min(max(felt + (now - old) * share, 0), 1)
        for felt, now, old in zip(line.felt, line.vad, was, strict=True)
    )
    return replace(
        line, felt=Vad(*felt), salience=line.salience if line.kind == "path" else salience(line.vad)
    )
