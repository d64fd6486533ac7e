"""Things that an organiser might do to a table or its guests, at any moment. Many are refused."""

from fritillus_host import guest_lists, seating
from fritillus_host.ball.desk import corrections, evening, people
from fritillus_host.event import society

GAMES = ("augustus", "augustus-extended", "jactus", "tali", "capita-aut-navia", "hazard", "tabula")
TABLES, ON_PAPER = range(1, 9), (7, 8)
_NAMES = [f"{one} {other}" for one in ("Zoë", "Livia", "Gaius", "Titus") for other in "ABCDEFG"]


def meddle(ball, rng):
    stations = [one for one in ball.logger.stations.values() if one.ledger and one.status]
    if stations := [one for one in stations if one.status.table]:
        (deed,) = rng.choices(list(_DEEDS), _DEEDS.values())
        deed(ball, rng.choice(stations).ledger, rng)


def seat_guests(ball, ledger=None, rng=None):
    """With `rng`, some have changed tables."""
    tables = [TABLES[at % len(TABLES)] for at in range(len(_NAMES))]
    for _ in range(2 if rng else 0):
        tables[rng.randrange(len(tables))] = rng.choice(TABLES)
    rows = [f"{name},{table}" for name, table in zip(_NAMES, tables, strict=True)]
    with ball.desk.changing() as event:
        seating.import_plan(event, guest_lists.read_plan("\n".join(["Name,Table", *rows]).encode()))


def _unseat(ball, ledger, rng):
    people.unseat(ball.desk, rng.choice(seating.guests(ball.event)).id)


def _void(ball, ledger, rng):
    query = "SELECT id FROM actions WHERE journal = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    corrections.void(ball.desk, ball.event.scalar(query, ledger.id, rng.randrange(6)), "a slip")


def _adjust(ball, ledger, rng):
    game, seats = ledger.referee.start.get("id"), (rng.randint(-1, 3), rng.randint(-1, 3))
    corrections.adjust(ball.desk, ledger.id, game, *seats, 1, "a slip")


def _stop(ball, ledger, rng):
    corrections.stop_game(ball.desk, ledger.id, ledger.referee.start.get("id"))


def _choose(ball, ledger, rng):
    evening.choose_game(ball.desk, ledger.referee.setup.table, rng.choice(GAMES))


def _announce(ball, ledger, rng):
    with ball.desk.changing() as event:
        society.announce(event, *[f"Toast {rng.randrange(99)}"] * 2)


_DEEDS = {_void: 10, _adjust: 8, _stop: 2, _choose: 4, _announce: 2, seat_guests: 3, _unseat: 1}
