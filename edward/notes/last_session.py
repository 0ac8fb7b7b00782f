"""Where the work in a project stopped."""

from edward.notes import cues
from edward.notes.exchanges import QUOTE_CHARS, Exchange, clipped, order
from edward.notes.holding import Notes
from edward.notes.subjects import subject

_SESSIONS_BACK = 5
_LEFT_SENTENCES = 3
_DONE_SHARE = 0.6


def last_session(notes: Notes, current: str | None) -> list[tuple[str, Exchange]]:
    """Rows for the last request, its outcome, and what was said to be left, each with its exchange.

    A quick question in between does not hide the unfinished work of the session before it.
    """
    sessions = [
        session
        for session in notes.sessions
        if session.last.project == notes.project
        and session.exchanges
        and (not current or session.last.episode != current)
    ]
    sessions.sort(key=lambda session: order(session.last))
    answered = [session for session in sessions if any(exchange.reply for exchange in session.exchanges)]
    if not (recent := answered[-_SESSIONS_BACK:] or sessions[-1:]):
        return []
    exchanges = [
        exchange for session in recent for exchange in session.exchanges if not _is_withdrawn(exchange, notes)
    ]
    if not exchanges:
        return []
    final = [exchange for exchange in exchanges if exchange in recent[-1].exchanges] or exchanges
    last = next(filter(_is_work, reversed(final)), final[-1])
    request, outcome = (
        clipped(last.proposal or last.said, QUOTE_CHARS),
        clipped(" ".join(last.told), QUOTE_CHARS),
    )
    rows = [(f"- last request ({last.prompt.line.at.date()}): {request or '(pasted text)'}", last)]
    rows += [(f"- its outcome: {outcome}", last)] * bool(outcome)
    left = [
        (f"- said to be left ({exchange.prompt.line.at.date()}): {clipped(sentence, QUOTE_CHARS)}", exchange)
        for place, exchange in enumerate(exchanges)
        for sentence in exchange.left
        if sentence not in request + outcome and not _is_done(sentence, exchanges[place + 1 :])
    ]
    return rows + left[-_LEFT_SENTENCES:]


def _is_withdrawn(exchange: Exchange, notes: Notes) -> bool:
    return any(note.edited or notes.state(note) != "holds" for note in exchange.notes)


def _is_work(exchange: Exchange) -> bool:
    """Neither a goodbye nor a chore such as "commit that"."""
    said = exchange.said.lower()
    if exchange.proposal or not said:
        return True
    return bool(subject(cues.FAREWELL.sub("", said))) and not (
        cues.FAREWELL.search(said) and len(said.split()) < 9
    )


def _is_done(left: str, since: list[Exchange]) -> bool:
    """Whether a later reply speaks of the same work, and not as something still to do."""
    wanted = subject(cues.LEFT.sub("", left.lower()))
    return not wanted or any(len(wanted & exchange.done) >= _DONE_SHARE * len(wanted) for exchange in since)
