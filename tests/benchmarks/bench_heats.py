"""Whether the programme is fair, and keeps everyone in the running, in simulated balls of 96.

Each ball plays three heats and semi-finals through the tables' own rules and laps, and the desk's
own points and cut. A group's figure is its share of the final's six chairs over its share of the
guests, so 1 is fair. In each hall, half of the tables differ from the rest in one way. A slow table
plays half the laps, as if the bell had cut it short, and a keyed one, at 18 seconds a turn to 12,
two thirds. To save time, each stage is drawn from 1,500 that were played for that kind of table.
A guest is out of the running if winning the last heat, with everything else as it fell, would not
have taken them through: that is tried for the guest with the fewest points. The wait is the most
turns that others had between two of one guest's.
"""

from collections import Counter
from functools import cache
from random import Random
from types import SimpleNamespace

from fritillus import catalogue
from fritillus.games._heat import in_heat
from fritillus.play.programme import POT_LAPS
from fritillus_host.ball import programme
from fritillus_host.event.names import Person
from fritillus_host.event.programme import Programme
from fritillus_host.event.slips import SEMI
from fritillus_host.results import cut
from fritillus_host.results.heats import Ranked, Score, points_for
from fritillus_host.rules import players
from tests.benchmarks.figure import Figure

BALLS, PLAYED = 3000, 1500
LAPS, HEATS, CHAIRS = programme.USUAL_LAPS, programme.USUAL_HEATS, programme.USUAL_CHAIRS
USUAL = ("augustus", 6, LAPS)
GAMES = ("augustus", "augustus-extended", "jactus", "tali")
PLAN = Programme(1, [], CHAIRS, semi_finals=True, last_heat=HEATS)
PEOPLE = [Person(guest, "", 0, "", True) for guest in range(96)]
NAMES = SimpleNamespace(person=PEOPLE.__getitem__)
waits = set()  # in laps
seen = Counter()


@cache
def stages_of(name, seats, laps, final=False):
    """The points of each seat in each, as whole numbers that tie when the fractions do."""
    rng, heat = Random(f"{name} {seats} {laps}"), programme.heat_of(name, {}, 1, laps)
    heat = programme.with_purse(heat, seats)
    terms = {"programme": 1, "number": 1, "laps": laps, "final": final}
    rules = in_heat(catalogue.load(name), terms | ({"pot": POT_LAPS} if heat.last_word else {}))
    found = []
    for _ in range(PLAYED):
        game, order = rules(["?"] * seats, heat.options | {"first": rng.randrange(seats)}), []
        emptied = set()
        while game.turn is not None:
            order.append(game.turn)
            game.apply(players.act(game, rng))
            emptied |= {seat for seat, purse in enumerate(game.purses) if purse <= 0}
        last = dict.fromkeys(range(seats), -1)
        for at, seat in enumerate(order):
            waits.add((at - last[seat] - 1) / seats)
            last[seat] = at
        if (name, seats, laps) == USUAL and not final:
            seen.update(throws=len(order), won=not game.pot, emptied=len(emptied))
        found.append([int(points * 12) for points in points_for(game.purses)])
    return found


def semi_finalists(totals, last_heat):
    """`last_heat` has each guest's table and result."""
    best_first = sorted(totals, reverse=True)
    ranked = [
        Ranked(best_first.index(total) + 1, guest, "", 0, "", total, {1: total})
        for guest, total in enumerate(totals)
    ]
    scores = [
        Score(HEATS, table, PEOPLE[guest], None, result, "", True, None)
        for guest, (table, result) in enumerate(last_heat)
    ]
    contest = SimpleNamespace(programme=PLAN, names=NAMES, by_points=ranked, scores=scores)
    return cut.due(contest, SEMI, ())


def shares(tables, group_of=lambda table, seat: table):
    rng, chairs = Random(1), Counter()
    groups = [group_of(table, seat) for table in tables for seat in range(table[1])]
    for _ in range(BALLS):
        totals, last_heat = [], []
        for number, table in enumerate(tables):
            for points in zip(*rng.sample(stages_of(*table), HEATS), strict=True):
                totals.append(sum(points))
                last_heat.append((number, points[-1]))
        due = semi_finalists(totals, last_heat)
        for first in range(CHAIRS):
            seated = due.guests[first::CHAIRS]
            points = rng.choice(stages_of("augustus", len(seated), LAPS, True))
            chairs[groups[seated[points.index(max(points))]]] += 1
        lowest = totals.index(min(totals))
        last_heat[lowest] = last_heat[lowest][0], 10_000
        hopeless = lowest not in semi_finalists(totals, last_heat).guests
        seen.update(balls=1, lots=bool(due.drawn), hopeless=hopeless, field=len(due.guests))
    return {
        group: chairs[group] / chairs.total() / (guests / len(groups))
        for group, guests in Counter(groups).items()
    }


def fair(name, share):
    return Figure(name, share, "times its share", "simulated", at_most=1.15, at_least=0.85)


def figures():
    yield fair("Tables twice as fast", shares([USUAL, ("augustus", 6, LAPS // 2)] * 8)[USUAL])
    keyed = ("augustus", 6, LAPS * 2 // 3)
    yield fair("Keyed dice", shares([USUAL, keyed] * 8)[keyed])
    for (name, _, _), share in shares([(name, 6, LAPS) for name in GAMES] * 4).items():
        yield fair(catalogue.load(name).title, share)
    sizes = shares([("augustus", 4, LAPS), ("augustus", 8, LAPS)] * 4 + [USUAL] * 8)
    for seats in (4, 8):
        yield fair(f"Tables of {seats}", sizes["augustus", seats, LAPS])
    seats = shares([(name, 6, LAPS) for name in GAMES] * 4, lambda table, seat: seat).values()
    yield fair("The least favoured seat", min(seats))
    yield fair("The most favoured seat", max(seats))
    yield Figure("Longest wait for a turn", max(waits), "laps", "simulated", at_most=1)
    yield Figure(
        "Balls with anyone out of the running", seen["hopeless"], "", "simulated", at_most=0
    )
    yield Figure("Balls that need a lot", seen["lots"], "", "simulated", at_most=0)
    yield Figure("Semi-finalists", seen["field"] / seen["balls"], "guests", "simulated")
    yield Figure("Throws in a heat", seen["throws"] / PLAYED, "throws", "simulated")
    yield Figure("Heats that end with the pot won", 100 * seen["won"] / PLAYED, "%", "simulated")
    emptied = 100 * seen["emptied"] / PLAYED / 6
    yield Figure("Guests who run out of counters", emptied, "%", "simulated", at_most=1)
