"""Seeded evenings of desk actions, play and faults, with the standings held against a notebook.

FRITILLUS_EVENINGS=100 runs more of them. A failure prints its steps, and its seed repeats it.
"""

import json
from collections import Counter

import pytest

from fritillus.games import PLAYING
from fritillus_host import seating
from fritillus_host.ball.desk import corrections, evening, people, units
from fritillus_host.event import seats as seated_in
from fritillus_host.results import export
from tests.support.at_random import RandomEvening, seeds
from tests.support.dictated import PAY_4
from tests.support.probes import game_at, recorder_of
from tests.support.reckoner import POT
from tests.support.running import RunningBall
from tests.support.scripted import seat_guests

STEPS = 70
ON_CREDIT = {"seats": 3, "options": "credit=yes"}  # nobody goes out, so the notebook stays simple


class Evening(RandomEvening):
    def __init__(self, ball, seed):
        super().__init__(ball, seed, WEIGHTS)
        self.units |= {number: ball.table(number, **ON_CREDIT) for number in (1, 2)}
        self.planned = self.opened = False
        self.sync()

    def check(self):
        expected = {self.key(person): score for person, score in self.book.scores().items()}
        rows = self.desk.standings().by_counters
        assert {row.id: row.counters for row in rows if row.counters} == expected
        if rows and expected and max(expected.values()) > 0:
            assert expected[rows[0].id] == max(expected.values())
        exported = Counter()
        for row in map(json.loads, export.lines(self.ball.event, "jsonl", "counters")):
            assert row["cause"] != "gap"
            exported[int(row["player_id"])] += row["counters"]
        assert {key: total for key, total in exported.items() if total} == expected

    def key(self, person):
        if isinstance(person, int):
            return person
        return seated_in.stand_ins(self.ball.event, person[0])[person[1]]

    @property
    def desk(self):
        return self.ball.evening

    @property
    def table(self):
        return self.units[self.number]

    def unnamed(self, table):
        seated = table.unit.app.referee.setup.guests
        return {chair for chair, guest in enumerate(seated) if guest and not guest[0]}

    # At the table

    def throw(self):
        for _ in range(self.rng.randint(1, 6)):
            seat, faces = self.referee.playing().turn, self.rng.choices(range(1, 5), k=4)
            faces = [1, 2, 3, 4] if self.rng.random() < 0.15 else faces
            self.recorder.throw(faces, "keyed")
            self.book.note(self.referee.start["id"], self.person(seat), faces)

    def undo(self):
        self.recorder.undo()
        self.book.rewind(self.referee.start["id"], 1)

    def new_game(self):
        self.recorder.new_game()

    def walk_in(self):
        if self.in_reach and self.planned:
            self.recorder.join()

    def leave(self):
        game = game_at(self.table)
        if self.planned and game and game.turn is not None and game.standing.count(PLAYING) > 2:
            chair, guest, _ = self.referee.players[game.turn]
            if guest:
                self.recorder.leave(chair)

    # The guest list

    def upload(self):
        if self.unplugged or (self.planned and any(map(self.unnamed, self.units.values()))):
            return
        names = [guest.name for guest in seating.guests(self.ball.event, unseated=True)]
        names += [next(self.names) for _ in range(6)]
        rows = [f"{name},{1 + at % 2}" for at, name in enumerate(self.rng.sample(names[:8], 6))]
        with self.desk.changing() as event:
            seat_guests(event, "\n".join(["Name,Table", *rows]))
        if not self.planned:
            for guest in seating.guests(self.ball.event):
                self.identify(guest.table, guest.seat - 1, guest.id)
        self.planned = True

    def has_room(self):
        """A chair whose stranger has no score yet may be given away, and the stranger with it."""
        unnamed = self.unnamed(self.table)
        return self.planned and unnamed <= seated_in.chairs_in_use(self.ball.event, self.number)

    def add(self):
        if self.has_room():
            people.add_guest(self.desk, next(self.names), self.number, same=people.NEWCOMER)

    def move(self):
        if self.has_room():
            guest = self.guest()
            people.change_guest(self.desk, guest.id, guest.name, self.number)

    def unseat(self):
        people.unseat(self.desk, self.guest().id)

    def rename(self):
        people.change_guest(self.desk, self.guest().id, next(self.names))

    def merge(self):
        pair = self.guest().id, self.guest().id
        people.merge(self.desk, pair[0], pair[1])
        self.note_merge(pair)

    def name_stranger(self):
        ids = {one.id for one in seating.unnamed(self.ball.event)}
        stand_ins = seated_in.stand_ins(self.ball.event, self.number)
        chairs = [chair for chair, guest in stand_ins.items() if guest in ids]
        if chairs and self.planned and self.in_reach:
            name, chair = next(self.names), self.rng.choice(sorted(chairs))
            people.name_unnamed(self.desk, stand_ins[chair], name)
            self.identify(self.number, chair, seating.namesakes(self.ball.event, name)[0].id)

    def delete(self):
        guest = self.guest().id
        if not (self.unplugged or self.opened or self.over):
            people.delete(self.desk, guest)
            assert guest not in self.book.scores()

    # Corrections, and the course of the evening

    def correctable(self):
        return self.in_reach and self.referee.actions and not self.over

    def adjust(self):
        if self.correctable():
            seats = self.rng.sample(range(-1, len(self.referee.players)), 2)
            game, counters = self.referee.start["id"], self.rng.randint(1, 5)
            people = [self.seated(game, seat) for seat in seats]
            if None not in people:
                journal = self.ball.journal(self.table)
                corrections.adjust(self.desk, journal, game, *seats, counters, "a slip")
                self.book.note(game, *people, counters)

    def seated(self, game, seat):
        if seat < 0:
            return POT
        return self.person(seat) if game_at(self.table).standing[seat] == PLAYING else None

    def void(self):
        if self.correctable():
            game, back = self.referee.start["id"], self.rng.randint(1, min(3, self.referee.actions))
            query = """SELECT actions.id FROM actions JOIN games ON games.id = actions.game
                       WHERE uid = ? AND NOT voided ORDER BY number"""
            corrections.void(self.desk, self.ball.event.column(query, game)[-back], "a slip")
            self.book.rewind(game, back)

    def stop(self):
        if self.correctable():
            journal = self.ball.journal(self.table)
            corrections.stop_game(self.desk, journal, self.referee.start["id"])

    def switch(self):
        control = self.rng.choice([evening.pause, evening.lock_menus])
        control(self.desk, self.rng.choice([0, self.number]), self.rng.random() < 0.5)

    def choose_game(self):
        options = ["credit=yes", f"counters={self.rng.randint(5, 30)}"]
        evening.choose_game(self.desk, self.number, "augustus", options)

    def open_or_undo_it(self):
        if not (self.unplugged or self.over):
            self.opened = not self.opened
            (evening.open_ball if self.opened else evening.unopen_ball)(self.desk)
            self.book.open(self.opened)
            self.ball.run(5)

    def finish_or_reopen(self):
        self.over = not self.over
        evening.finish(self.desk, 0) if self.over else evening.play_on(self.desk)
        self.book.finish(self.over)
        self.ball.run(1)

    # Faults

    def restart_logger(self):
        self.ball.start_logger()

    def lose_the_file(self):
        self.ball.run(4)
        self.ball.stop_logger()
        self.ball.path.write_bytes(b"")
        self.ball.start_logger()

    def swap_in_a_spare(self):
        if self.in_reach and self.referee.under_way and not self.over:
            dead, spare = self.ball.journal(self.table), self.ball.table(0, **ON_CREDIT)
            self.table.unit.power_off()
            self.ball.run(7)
            recorder_of(spare).throw(PAY_4, "keyed")
            self.ball.run(1)
            self.units[self.number] = spare
            units.take_over(self.desk, self.ball.journal(spare), dead)


WEIGHTS = {"throw": 16, "new_game": 4, "upload": 3, "move": 3, "name_stranger": 3}
WEIGHTS |= dict.fromkeys(["undo", "walk_in", "unseat", "adjust", "void", "pull_or_plug_cable"], 2)
WEIGHTS |= dict.fromkeys(["leave", "add", "rename", "merge", "delete", "stop", "switch"], 1)
WEIGHTS |= dict.fromkeys(["choose_game", "open_or_undo_it", "finish_or_reopen", "cut_power"], 1)
WEIGHTS |= dict.fromkeys(["restart_logger", "lose_the_file", "swap_in_a_spare"], 1)


@pytest.mark.parametrize("seed", seeds(6))
def test_the_standings_are_what_each_person_won(tmp_path, seed):
    ball = RunningBall(tmp_path / "ball.db")
    try:
        night = Evening(ball, seed)
        for _ in range(STEPS):
            night.step()
            if not night.unplugged:
                night.check()
        for table in night.units.values():
            table.unit.cable.plug()
        ball.settle(*night.units.values())
        night.check()
        assert ball.faults == []
    finally:
        ball.stop_logger()
