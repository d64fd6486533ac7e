"""Throws that a test dictates to a virtual unit, and what the desk then makes of them."""

from fritillus_host import guest_lists, seating
from tests.support.probes import game_at, recorder_of

VENUS, SAFE, PAY_1, PAY_4 = [1, 2, 3, 4], [2, 2, 3, 3], [1, 2, 2, 3], [1, 1, 4, 4]


def throw(place, seat, faces):
    """Whoever comes before that seat throws safely."""
    while game_at(place).turn != seat:
        recorder_of(place).throw(SAFE, "keyed")
    recorder_of(place).throw(faces, "keyed")


def win_four(place, winner, loser):
    throw(place, loser, PAY_4)
    throw(place, winner, VENUS)


def upload(ball, **tables):
    """As `t1="Ed Al"`."""
    rows = [f"{name},{table[1:]}" for table, names in tables.items() for name in names.split()]
    seating.import_plan(
        ball.event, guest_lists.read_plan("\n".join(["Name,Table", *rows]).encode())
    )


def guest(ball, name):
    return next(one for one in seating.guests(ball.event, unseated=True) if one.name == name)


def scores(ball):
    rows = ball.evening.standings().by_counters
    assert len({row.name for row in rows}) == len(rows), "one name, two people"
    return {row.name: row.counters for row in rows}
