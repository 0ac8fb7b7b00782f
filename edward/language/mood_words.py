"""A mood in words."""

from edward.model import Vad

SLIGHT, STRONG = 0.04, 0.2


def mood_words(vad: Vad) -> str:
    valence, arousal, dominance = (value - 0.5 for value in vad)
    if abs(valence) < SLIGHT:
        return "alert" if arousal > 2 * SLIGHT else "calm" if arousal < -2 * SLIGHT else "neutral"
    stirred = arousal > 2 * SLIGHT
    if valence > 0:
        word = "excited" if stirred else "happy" if valence > 3 * SLIGHT else "content"
    elif stirred:
        word = "angry" if dominance > SLIGHT else "anxious"
    else:
        word = "sad" if valence < -3 * SLIGHT else "low"
    return f"very {word}" if abs(valence) > STRONG else word
