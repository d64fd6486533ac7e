"""Things that an organiser might do, at any moment. Much of it is rightly refused."""

from contextlib import suppress

from fritillus_host import guest_lists, seating
from fritillus_host.ball import finalists, programme
from fritillus_host.event import orders, society, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.messages.errors import Problem

GAMES = ("augustus", "augustus-extended", "jactus", "tali", "capita-aut-navia", "hazard", "tabula")
_NAMES = [f"{one} {other}" for one in ("Zoë", "Livia", "Gaius", "Titus") for other in "ABCDEFG"]


def meddle(ball, rng):
    place = rng.choice(ball.hall.tables)
    station = ball.logger and ball.station(place)
    if station and station.ledger and ball.event.scalar("PRAGMA max_page_count") >= 100_000:
        deed = rng.choices(list(_DEEDS), list(_DEEDS.values()))[0]
        with suppress(Problem), ball.event.writing():
            deed(ball.event, station.ledger.id, station.status.table, rng)


def _void(event, journal, table, rng):
    query = "SELECT id FROM actions WHERE journal = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    orders.void(event, event.scalar(query, journal, rng.randrange(6)), "a slip")


def _adjust(event, journal, table, rng):
    orders.adjust(event, journal, rng.randint(-1, 5), rng.randint(-1, 5), 1, "a slip")


def _stop(event, journal, table, rng):
    orders.stop_game(event, journal)


def _choose(event, journal, table, rng):
    table_settings.choose_game(event, table, rng.choice(GAMES), {})


def _announce(event, journal, table, rng):
    society.announce(event, *[f"Toast {rng.randrange(99)}"] * 2)


def _seat(event, journal, table, rng):
    """Guests come, go and change tables."""
    rows = [f"{name},{at % 5 + 1}" for at, name in enumerate(_NAMES) if rng.random() < 0.9]
    rows[0] = f"{rows[0][:-1]}{table}"
    seating.import_plan(event, guest_lists.read_plan("\n".join(["Name,Table", *rows]).encode()))


def _conduct(event, journal, table, rng):
    """The programme's next step, without waiting for anyone."""
    so_far = programmes.stored(event)
    if not so_far or so_far.rung == so_far.final:
        programmes.store(event, None)
        heats = [
            programme.heat_of(game, {}, 1, rng.randint(1, 4))
            for game in rng.sample(programme.games(), 3)
        ]
        programme.plan(event, heats, rng.randint(2, 6))
    elif so_far.rung < so_far.called and (so_far.final_at or rng.random() < 0.5):
        programme.ring(event, so_far.called)
    elif so_far.called + 1 < so_far.final or so_far.final_at:
        programme.start(event, so_far.called + 1)
    elif rng.random() < 0.8:
        finalists.name(event, [table], range(9), rng)
    else:
        programmes.store(event, None)


_DEEDS = {_void: 5, _adjust: 4, _stop: 1, _choose: 2, _announce: 1, _seat: 2, _conduct: 6}
