"""Planning and playing a programme, in the organiser's verbs."""

import json
from dataclasses import replace
from fractions import Fraction

from fritillus_host.ball import programme as conduct
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.results import export
from fritillus_host.results.contest import contest
from tests.support.dictated import SAFE, VENUS, guest
from tests.support.pages import words_of
from tests.support.probes import game_at, recorder_of, referee_at

PAYS = {0: SAFE, 1: [1, 2, 2, 3], 2: [1, 1, 2, 3], 3: [1, 2, 4, 4], "venus": VENUS}


def plan_heats(ball, heats=1, laps=2, chairs=2, semi_finals=False, last_word=False):
    """Each stage ends with its laps, unless the pot is to have the `last_word`."""
    heat = replace(conduct.heat_of("augustus", {}, 1, laps), last_word=last_word)
    conduct.plan(ball.event, [heat] * (heats + 1), chairs, semi_finals)
    ball.settle()


def next_up(place):
    return referee_at(place).players[game_at(place).turn][2]


def turns(place, count, **pays):
    """As `Ed=2`: what each guest pays at each turn, if anything."""
    for _ in range(count):
        recorder_of(place).throw(PAYS[pays.get(next_up(place), 0)], "keyed")


def play_out(place, **pays):
    assert referee_at(place).in_heat
    for _ in range(100):
        if not referee_at(place).in_heat:
            return
        turns(place, 1, **pays)
    raise AssertionError("the heat does not end")


def points(ball):
    return {one.name: one.points for one in contest(ball.event).by_points}


def turns_had(ball, heat=1):
    scores = contest(ball.event).scores
    return {(one.person.name, one.table): one.turns for one in scores if one.stage == heat}


HIGH, LOW = Fraction(250, 3), Fraction(50, 3)


def start(ball, heat=1, *reached):
    ball.do("start-heat", heat=heat)
    ball.settle(*reached)


def first_heat(ball, tables, **plan):
    """Ed has 83.3, Bo 75, Al 50, Cy 25 and Jo 16.7."""
    plan_heats(ball, **plan)
    start(ball)
    play_out(tables[0], Al=1, Jo=2)
    play_out(tables[1], Cy=1)
    ball.settle()


def shown(ball):
    ball.run(2)
    with ball.evening.open() as event:
        parts = Scoreboard(event).parts(ball.service.health, [])
    return {name: words_of(part) for name, part in parts.items()}


def rows(ball, kind="throws"):
    return [json.loads(line) for line in export.lines(ball.event, "jsonl", kind)]


def slip(ball, table, stage=1):
    return next(one for one in contest(ball.event).stages[stage] if one.key.table == table)


def type_slip(ball, table, stage=1, pot="", reason="", **counters):
    """As `Ed=12`: each guest's counters at the end."""
    fields = {f"guest-{guest(ball, name).id}": number for name, number in counters.items()}
    return ball.do("type-slip", stage=stage, table=table, pot=pot, reason=reason, **fields)


def finalists(ball):
    return [one.shown for one in contest(ball.event).finalists]


def choose(ball, place, *choices):
    """At the table's own controls. False if one of them is not offered."""
    for choice in choices:
        ball.run(1)
        flow = place.unit.app.flow
        if not flow.choose(flow.view.serial, choice):
            return False
    ball.run(1)
    return True


def last_throw(ball, table):
    return [row for row in ball.throws() if row["table_number"] == table and not row["voided"]][-1]


def unplug(ball, table):
    table.unit.cable.unplug()
    ball.run(20)
