"""Watches the tables' screens and rings, and afterwards holds the log to what guests were shown."""

import json
import re
from collections import Counter

from fritillus.colour.page import KEYS_TOP
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.unit import InjectedCrash
from tests.support import ring
from tests.support.colour import Reader


def _dice_on(screen):
    return re.findall(r"\[(\d)\]", " ".join(screen_text(screen)))


def _dice_in(reader):
    """Those above the keys, which may show dice too."""
    above = " ".join(words for words, _, _, y in reader.phrases if y < KEYS_TOP)
    return re.findall(r"\[\w+ \w+ ([1-6])\]", above)


class Witness:
    def __init__(self, ball):
        self.shown = set()  # (journal's name, seq, dice on the screen)
        self._ball = ball
        self._last = {}
        units = [place.unit for place in ball.hall.tables]
        self._readers = {unit: Reader(unit) for unit in units if unit.hardware.profile.colour}

    def watch(self):
        for index, place in enumerate(self._ball.hall.tables):
            table, reader = place.unit.app, self._readers.get(place.unit)
            if reader:
                reader.watch()
            if place.unit.hardware.screenless:
                self._watch_ring(place)
                continue
            seen = (place.unit.boots, table and table.panel.face.shown_seq)
            if seen[1] and seen != self._last.get(index):
                dice = _dice_in(reader) if reader else _dice_on(place.unit.screen)
                if dice:
                    self.shown.add((self._ball.name_of(place), seen[1], " ".join(sorted(dice))))
            self._last[index] = seen

    def _watch_ring(self, place):
        """Dice that take two pages count once both have been up."""
        unit, table = place.unit, place.unit.app
        seen = (unit.boots, table and table.telling and table.shown_seq)
        before, lights, dice = self._last.get(unit, (None, None, []))
        if seen != before:
            lights, dice = None, []
        if seen[1] and unit.leds != lights:
            dice = dice + [
                length for colour, _, length in ring.runs(unit.leds) if colour == "white"
            ]
            due = table.referee.last and table.referee.last.seq == seen[1] and table.referee.last
            if due and len(dice) == len(due.action):
                self.shown.add(
                    (self._ball.name_of(place), seen[1], " ".join(map(str, sorted(dice))))
                )
        self._last[unit] = (seen, unit.leds, dice)

    def check_acknowledgements(self):
        for place in self._ball.hall.tables:
            if place.unit.app:
                query = "SELECT stored FROM journals WHERE name = ?"
                stored = self._ball.event.scalar(query, self._ball.name_of(place)) or 0
                released = place.unit.app.recorder.journal.released
                assert released <= stored, "a table was told of records that are not on the disk"

    def check_evening(self):
        ball, event = self._ball, self._ball.event
        query = """SELECT journals.name, actions.seq, faces FROM actions
                   JOIN journals ON journals.id = journal WHERE faces IS NOT NULL"""
        logged = Counter(
            (name, seq, " ".join(sorted(faces.split())))
            for name, seq, faces in event.db.execute(query)
        )
        lost = [throw for throw in self.shown if logged[throw] != 1]
        assert not lost, f"throws that guests saw are not in the log exactly once: {lost[:3]}"
        assert ball.faults == [], f"the log does not verify: {ball.faults[:3]}"
        for place in ball.hall.tables:
            theirs, ours = place.unit.app.referee, referee_of(event, ball.journal(place))
            assert (theirs.seq, theirs.state()) == (ours.seq, ours.state()), "the states differ"
            crashes = [error for error in place.unit.crashes if type(error) is not InjectedCrash]
            assert not crashes, f"the firmware crashed: {crashes[0]!r}"
        for row in event.db.execute("SELECT * FROM games WHERE stakes"):
            purses = json.loads(row["purses"])
            given = row["starting_purse"] * len(purses)
            assert sum(purses) + row["pot"] == given, "counters were made or lost"
