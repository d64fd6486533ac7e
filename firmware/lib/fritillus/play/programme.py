"""A table's part in the programme: which heat is due, and when the one in play must end.

The desk sends the whole programme at once, so a table that then loses the laptop can play it alone:

    id          new for each programme
    games       [name, options] for each different game
    heats       [which of `games`, laps] for each heat, and last for the final
    called      the number of the heat that the desk last started, from 1
    rung        the number of the last heat whose bell has been rung
    final_at    the table of the final, once it has been called
    semis       the tables of the semi-finals, likewise; only if they come before the final
    pot         those of `games` in which the pot has the last word, if there are any
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fritillus.games._heat import Laps
    from fritillus.play.setup import Setup

POT_LAPS = 3  # the most that are played on for the pot


def begun(setup: "Setup") -> int:
    """The number of the last heat of this programme that the table has begun."""
    programme = setup.programme
    return setup.begun[1] if programme and setup.begun[0] == programme["id"] else 0


def called(setup: "Setup") -> int:
    """The heat that the desk has started and this table has yet to, or 0."""
    programme = setup.programme
    if not (programme and setup.table):
        return 0
    number: int = programme["called"]
    past = number <= max(begun(setup), programme["rung"])
    return 0 if past or is_elsewhere(setup, number) else number


def is_elsewhere(setup: "Setup", number: int) -> bool:
    """Whether that is the final or the semi-finals, and this table has no part in it."""
    programme = setup.programme
    assert programme
    if number == len(programme["heats"]):
        return bool(programme["final_at"] != setup.table)
    return number > _last_heat(programme) and setup.table not in programme.get("semis", ())


def _last_heat(programme: "dict[str, Any]") -> int:
    return len(programme["heats"]) - 1 - ("semis" in programme)


def upcoming(setup: "Setup") -> int:
    """The heat that a table out of contact may start by itself, or 0. The rest need the desk."""
    programme = setup.programme
    if not (programme and setup.table) or setup.closed:
        return 0
    number: int = max(begun(setup), programme["rung"]) + 1
    return number if number <= _last_heat(programme) else 0


def terms(setup: "Setup", number: int) -> "tuple[str, dict[str, Any], dict[str, Any]]":
    """A heat's game, its options, and what its start says of the heat."""
    programme = setup.programme
    assert programme
    which, laps = programme["heats"][number - 1]
    game, options = programme["games"][which]
    final = number > _last_heat(programme)
    heat = {"programme": programme["id"], "number": number, "laps": laps, "final": final}
    if final:
        heat["away_ties"] = True  # a stored final without it ended a tie with a guest at the bar
    if final and number < len(programme["heats"]):
        heat["semi"] = 1
    if which in programme.get("pot", ()):
        heat["pot"] = POT_LAPS
    return game, options, heat


def is_in(setup: "Setup", laps: "Laps") -> bool:
    """Whether this heat belongs to the programme that the table has now."""
    return bool(setup.programme and setup.programme["id"] == laps.programme)


def is_rung(setup: "Setup", laps: "Laps") -> bool:
    """To call a later heat is to ring the bell on this one."""
    programme = setup.programme
    assert programme
    return bool(laps.number <= programme["rung"] or laps.number < programme["called"])
