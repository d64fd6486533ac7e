"""The largest set-up that is accepted, on real firmware with the fullest table."""

import pytest

from fritillus.store import record
from fritillus_host.event import orders, table_settings
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import house, room
from tests.support.probes import game_at, referee_at
from tests.support.scripted import seat_guests

GUESTS = [f"Máximiliánu{letter} Rufus" for letter in "abcdefghijkl"]
PROGRAMME = {
    "id": "0123456789abcdef",
    "games": [["augustus", {}], ["tali", {"scoring": "total"}]],
    "heats": [[0, 99]] * 9,
    "final_at": 999,
}


def wordy(letters):
    """Twelve hands, with so many letters of forfeit among them."""
    hands = [
        {"name": f"Sum of {at + 6}", "when": {"sum": [at + 6, at + 6]}, "do": "pay", "amount": 1}
        | {"forfeit": "x" * max(0, min(40, letters - 40 * at))}
        for at in range(12)
    ]
    return {"rules": {"title": "The longest of games", "dice": 3, "die": "d6", "hands": hands}}


def largest():
    for letters in range(480):
        try:
            room.fitted("house", wordy(letters + 1) | {"credit": True})
        except Problem:
            return room.fitted("house", wordy(letters) | {"credit": True})
    raise AssertionError("nothing was refused")


def test_rules_that_would_not_fit_are_refused_with_the_cure():
    with pytest.raises(Problem, match=r"would not fit .* by [\d,]+ bytes. Use fewer hands"):
        room.fitted("house", wordy(480))


def test_a_programme_takes_room_too():
    options = room.fitted("house", {"rules": house.EXAMPLES[0]})
    room.check("house", options, PROGRAMME | {"games": [["house", options], ["tali", {}]]})
    with pytest.raises(Problem, match=r"This programme .* fewer different games"):
        room.check("augustus", {}, PROGRAMME | {"games": [["house", largest()]] * 2})


def test_the_largest_rules_survive_a_restart_and_a_takeover_by_radio(ball):
    options = largest()
    seat_guests(ball.event, "Name,Table\n" + "".join(f"{name},1\n" for name in GUESTS))
    table_settings.choose_game(ball.event, 1, "house", options)
    table_settings.put(
        ball.event, 1, "announcement", {"announcement": "W" * room.LONGEST_ANNOUNCEMENT}
    )
    table_settings.put(ball.event, 1, "ballast", {"as in a heat": "x" * 230})
    ball.bridge()
    table, spare = ball.table(1, cable=False), ball.table(0, cable=False)
    ball.settle()
    ball.play(45, table)
    ball.settle()
    stored = ball.event.column("SELECT data FROM records")
    assert max(len(data) for data in stored if record.kind_of(data) == record.CHECKPOINT) > 2900
    position = repr(game_at(table).state())
    table.unit.power_off()
    table.unit.power_on()
    ball.settle()
    assert repr(game_at(table).state()) == position
    orders.take_over(ball.event, ball.journal(spare), ball.journal(table))
    table.unit.power_off()
    ball.until(lambda: referee_at(spare).setup.table == 1)
    assert repr(game_at(spare).state()) == position
    ball.play(45, spare)
    ball.settle(spare)
    assert game_at(spare).title == "The longest of games"
    assert ball.faults == []
