"""What a game looks like once a void has taken back its later throws and moves."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from fritillus.games import Refused
from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus.store.record import Record


class Rewound(NamedTuple):
    start: dict[str, Any]
    players: list[list[Any]]
    position: list[Any]
    adjustments: dict[int, bool]  # by the order that asked for each: whether it still stands


def rewound(history: Iterable[Record], keep: int) -> Rewound:
    """The game with only the first `keep` actions.

    `history` begins with a record that holds the whole game: see `Record.holds_game`.
    Guests who came or went later still do so, and later adjustments stand if they can be paid.
    """
    base, *later = history
    referee = Referee()
    referee.enter(base)
    if keep < referee.actions:
        raise Refused("the log of this unit does not go back so far")
    standing: list[Record] = []
    for record in later:
        if record.kind == kinds.VOID:
            standing = _cut(standing, record.body["keep"] - referee.actions)
        elif record.is_action or record.amends_game:
            standing.append(record)
    adjustments = {}
    for record in _cut(standing, keep - referee.actions):
        try:
            referee.enter(record)
        except Refused:
            if record.is_action:
                raise
        if record.kind == kinds.ADJUST and record.body.get("order"):
            adjustments[record.body["order"]] = referee.seq == record.seq
    return Rewound(referee.start, referee.players, referee.playing().state(), adjustments)


def history_of(uid: str, latest_first: Iterable[Record]) -> list[Record]:
    """For `rewound`, of a game after which the table has begun others but not played in them."""
    since: list[Record] = []
    for record in latest_first:
        since.append(record)
        if record.holds_game and record.kind != kinds.CHECKPOINT:
            referee = Referee()
            referee.enter(record)
            if referee.start.get("id") == uid:
                return since[::-1]
            if referee.actions or any(one.is_action for one in since):
                break
            since = []
    raise Refused("the table has gone on to another game")


def _cut(records: list[Record], actions: int) -> list[Record]:
    kept = []
    for record in records:
        if record.is_action:
            actions -= 1
            if actions < 0:
                continue
        if record.kind != kinds.STOP:
            kept.append(record)
    return kept
