"""Seeded programmes with units, paper, stand-ins, mishaps and all that the desk can do.

An umpire knows who won what. Either the podium is the umpire's, or it is marked "Not final" and
the desk names what to do. FRITILLUS_EVENINGS=2000 runs more of them. A failure prints its steps.
"""

from copy import deepcopy

import pytest

from fritillus.games import PLAYING
from fritillus_host import seating
from fritillus_host.ball import programme as conduct
from fritillus_host.ball import typing_in
from fritillus_host.event import orders, seats, slips
from fritillus_host.event.programme import borrowed
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.results import cut
from fritillus_host.results.contest import contest
from fritillus_host.results.podium import unknown_plays
from tests.support.at_random import RandomEvening, seeds
from tests.support.dictated import upload
from tests.support.pages import ServedBall
from tests.support.reckoner import POT
from tests.support.umpire import FINAL, SCRATCHED, SEMI, Play, Umpire

STEPS = 45
PAPER = 3  # the table with no device


class Night(RandomEvening):
    def __init__(self, ball, seed):
        super().__init__(ball, seed, WEIGHTS)
        self.units |= {number: ball.table(number) for number in (1, 2)}
        self.replaced = []
        upload(ball, t1="Ann Bo Cy", t2="Di Ed Flo", t3="Gus Hal Ivy")
        self.plan()
        self.wait(2)
        assert self.do("on-paper", table=PAPER, on=1)
        self.sync()

    def plan(self):
        self.laps, self.chairs = self.rng.choice([2, 3, 4]), self.rng.choice([2, 3])
        heats = [conduct.heat_of("augustus", {}, 1, self.laps)] * self.rng.choice([2, 3])
        with self.ball.evening.changing() as event:
            semi_finals = self.chairs == 2 and self.rng.random() < 0.8
            self.programme = conduct.plan(event, heats, self.chairs, semi_finals).id
        self.plays = {number: {} for number in self.units}  # by uid, as each table has them
        self.heard = deepcopy(self.plays)  # as the laptop has
        self.umpire = Umpire(self.units, self.own_play, self.who)

    def do(self, control, **fields):
        """False if it is refused, which must then change nothing."""
        answer = self.ball.post(self.ball.organiser, f"/desk/do/{control}", **fields)
        print("   ", control, fields, answer.text)
        assert answer.status_code in (200, 400)
        return answer.is_success

    def sync(self):
        super().sync()
        for number in self.units.keys() - self.unplugged:
            self.heard[number] = deepcopy(self.plays[number])

    def observe(self):
        """A game may end, and another begin, by the desk's doing."""
        for number, plays in self.plays.items():
            referee = self.recorder_at(number).referee
            for uid, play in plays.items():
                if uid == referee.start.get("id"):
                    play.laps, play.over = referee.laps.played, not referee.in_heat
                    short = 2 * play.laps < self.laps and not referee.laps.rung
                    play.odd = play.over and (play.odd or short)
                else:
                    play.over = True

    # The umpire

    def who(self, person):
        person = self.book.who(person)
        if isinstance(person, tuple):
            return seats.stand_ins(self.ball.event, person[0]).get(person[1], person)
        return person

    def own_play(self, stage, table):
        """A stage that the desk has not called is known only by what it has heard."""
        called = stage <= self.so_far.programme.called
        plays = (self.plays if called else self.heard).get(table, {})
        return next((one for one in plays.values() if one.stage == stage and one.throwers), None)

    def check(self):
        """True if a podium is shown as final."""
        with self.ball.evening.open() as event:
            podium = Scoreboard(event).parts(self.ball.service.health, []).get("podium")
        if not podium:
            return False
        if "Not final" in podium:
            desk = self.ball.read("/desk")
            assert any(advice in desk for advice in ADVICE)
            return False
        self.umpire.check_slips(self.so_far)
        self.umpire.check_podium(self.so_far, podium)
        return True

    @property
    def so_far(self):
        return contest(self.ball.event)

    # At the table

    @property
    def play(self):
        laps = self.referee.laps
        if laps and laps.programme == self.programme:
            fresh = Play(SEMI if laps.semi else FINAL if laps.final else laps.number)
            return self.plays[self.number].setdefault(self.referee.start["id"], fresh)
        return Play(None)

    def throw(self, most=None):
        for _ in range(most or self.rng.choice([1, 2, 5, 40])):
            game = self.referee.game
            if not game or game.turn is None or (self.referee.actions and not self.referee.laps):
                break
            faces = [1, 2, 3, 4] if self.rng.random() < 0.2 else self.rng.choices(range(1, 5), k=4)
            person, play = self.person(game.turn), self.play
            self.recorder.throw(faces, "keyed")
            play.lines.append((person, faces))
            self.observe()

    def undo(self):
        self.recorder.undo()
        self.play.rewind(1)

    def play_for_fun(self):
        if not self.over:
            self.recorder.new_game()

    def play_ahead(self):
        if not (self.in_reach or self.over or self.referee.in_heat):
            told, (of, begun) = self.referee.setup.programme, self.referee.setup.begun
            heat = told and max(begun if of == told["id"] else 0, told["rung"]) + 1
            if heat and heat < len(told["heats"]) - ("semis" in told):
                self.recorder.new_game(heat)
                self.throw(40)

    def walk_in(self):
        if self.in_reach and self.number not in borrowed(self.so_far.programme):
            self.recorder.join()

    def present(self):
        game = self.referee.game
        seated = enumerate(self.referee.players) if game else ()
        return [(seat, one) for seat, one in seated if game.standing[seat] == PLAYING]

    def leave(self):
        if self.referee.in_heat and (named := [one for _, one in self.present() if one[1]]):
            self.recorder.leave(self.rng.choice(named)[0])

    def go_to_the_bar(self):
        if away := self.referee.setup.away:
            self.recorder.set_away(away[0], False)
        elif self.referee.in_heat and len(self.present()) > 2:
            self.recorder.set_away(self.rng.choice(self.present())[1][0], True)

    # The programme

    def go_on(self):
        programme = self.so_far.programme
        if programme.is_calling:
            self.do("start-heat", heat=programme.number(programme.cut.stage))
        elif programme.called < programme.heat_count:
            self.do("start-heat", heat=programme.called + 1)
        else:
            self.name_finalists()

    def name_finalists(self):
        before, without = self.so_far, self.rng.choice(["", "", "1 2 3"])
        if before.programme.final_at or before.programme.is_calling:
            self.do(self.rng.choice(["name-finalists-again", "let-finalists-stand"]))
        elif self.do(
            "name-finalists", table=self.tables(before.programme.next_cut), without=without
        ):
            self.umpire.words |= {one.key[1:]: SCRATCHED for one in before.unsettled}
            self.umpire.last_heat = before.programme.last_heat or before.heat
            self.umpire.check_cut(self.so_far, cut.away(self.ball.event, self.so_far))

    def tables(self, stage):
        return " ".join(map(str, self.rng.sample(range(1, PAPER + 1), 2 if stage == SEMI else 1)))

    def change_the_final(self):
        if finalists := self.so_far.called:
            guest, absent = self.rng.choice(finalists).id, self.so_far.programme.absent
            if self.rng.random() < 0.3:
                self.do("move-final", table=self.tables(self.so_far.programme.cut.stage))
            elif absent:
                self.do("present-finalist", guest=absent[0])
            else:
                self.do("absent-finalist", guest=guest)

    def ring(self):
        self.do("ring-bell", heat=max(1, self.so_far.programme.called))

    def plan_anew(self):
        self.do("discard-programme")
        self.plan()

    def open_the_ball(self):
        fresh = self.ball.event.opened_at is None
        if (
            fresh
            and not (self.unplugged or self.over or self.umpire.words)
            and self.do("open-ball")
        ):
            self.plays = {number: {} for number in self.units}
            self.wait(5)

    def finish_or_reopen(self):
        self.over = not self.over
        self.do("finish", minutes=0) if self.over else self.do("play-on")
        self.wait(2)

    def count_down_and_call_it_off(self):
        if not (self.over or self.unplugged):
            self.do("finish", minutes=10)
            self.sync()
            self.do("play-on")

    def switch(self):
        self.do(self.rng.choice(["pause", "lock"]), table=0, on=self.rng.randint(0, 1))
        self.do("choose-game", table=self.number, game="augustus", **{"option-counters": 99})

    # Slips

    def any_slip(self):
        so_far = self.so_far
        every = [slip for stage in so_far.stages.values() for slip in stage]
        some = so_far.unsettled if so_far.unsettled and self.rng.random() < 0.7 else every
        return self.rng.choice(some) if some else None

    def type_from_paper(self):
        for slip in self.so_far.unsettled:
            if slip.key.table == PAPER:
                self.type_in(slip)

    def type_in(self, slip=None):
        if not (slip := slip or self.any_slip()):
            return
        _, stage, table = slip.key
        lines = typing_in.guests_on(self.ball.event, self.so_far, slip)
        if typing_in.is_amendment(slip) and slip.now.laps:
            self.amend(slip, lines)
            return
        results = {one.id: self.rng.randint(-12, 12) for one in lines}
        fields = {f"guest-{guest}": 10 + result for guest, result in results.items()}
        if self.do("type-slip", stage=stage, table=table, reason="Misread", **fields):
            self.umpire.words[stage, table] = results

    def amend(self, slip, lines):
        """One guest who scores is given counters from another."""
        word = self.umpire.words.get(slip.key[1:])
        play = deepcopy(word if isinstance(word, Play) else self.heard_play(slip))
        if len(scorers := list(play.result(self.who))) > 1:
            giver, taker = self.rng.sample(scorers, 2)
            play.move(giver, taker, 5)
            moved = {giver: -5, taker: 5}
            fields = {
                f"guest-{one.id}": 10 + line.result + moved.get(one.id, 0)
                for one, line in lines.items()
                if line
            }
            assert self.do(
                "type-slip", stage=slip.key.stage, table=slip.key.table, reason="x", **fields
            )
            self.umpire.words[slip.key[1:]] = play

    def heard_play(self, slip):
        return self.heard[slip.key.table][slip.now.play]

    def scratch(self, slip=None):
        if slip := slip or self.any_slip():
            assert self.do("scratch-slip", stage=slip.key.stage, table=slip.key.table)
            self.umpire.words[slip.key[1:]] = SCRATCHED

    def answer_a_doubt(self):
        for slip in self.so_far.unsettled:
            _, stage, table = slip.key
            if slip.state != slips.DOUBT:
                continue
            known = dict(self.replaced_plays(table)) | self.heard.get(table, {})
            other = next((one for one in slip.others if one.play in known), None)
            if other and self.rng.random() < 0.5:
                assert self.do("take-other-play", stage=stage, table=table, other=other.id)
                self.umpire.words[stage, table] = deepcopy(known[other.play])
            else:
                assert self.do("accept-slip", stage=stage, table=table)
                self.umpire.looked_at.add((stage, table))
        for slip in unknown_plays(self.ball.event, self.so_far):
            self.do("set-unknown-aside", programme=slip.key.programme)
            for uid, play in list(self.plays.get(slip.key.table, {}).items()):
                if play.stage == slip.key.stage and slip.key.programme == self.programme:
                    self.plays[slip.key.table][uid] = Play(None)

    def replaced_plays(self, table):
        for number, _, name, plays in self.replaced:
            if number == table:
                yield from ((f"{uid}/{name}", play) for uid, play in plays.items())
                yield from plays.items()

    # Corrections

    def journal(self):
        return next(one.journal for one in self.ball.evening.units if one.table == self.number)

    def done(self):
        self.sync()
        return orders.recent(self.ball.event, self.number)[0].answer == ""

    def void(self):
        played = [(uid, one) for uid, one in self.plays[self.number].items() if one.throwers]
        if self.in_reach and played:
            uid, play = played[-1]
            back = self.rng.randint(1, min(3, len(play.throwers)))
            query = """SELECT actions.id FROM actions JOIN games ON games.id = actions.game
                       WHERE uid = ? AND NOT voided ORDER BY number"""
            action = self.ball.event.column(query, uid)[-back]
            if self.do("void", action=action, shown=back, reason="A slip") and self.done():
                play.rewind(back)
                play.odd = False
                self.umpire.looked_at.discard((play.stage, self.number))
                self.heard[self.number] = deepcopy(self.plays[self.number])

    def adjust(self):
        if self.in_reach and self.present():
            (seat, _), counters, play = (
                self.rng.choice(self.present()),
                self.rng.randint(1, 5),
                self.play,
            )
            game, person = (
                {"journal": self.journal(), "game": self.referee.start["id"]},
                self.person(seat),
            )
            if isinstance(person, tuple) and play.over:
                # A finished heat keeps its walk-in, though the desk has named her since.
                walk_ins = (one for one in play.throwers if isinstance(one, tuple))
                person = next((one for one in walk_ins if one[:2] == person[:2]), person)
            move = {"giver": seat, "taker": -1, "counters": counters, "reason": "A slip"}
            if self.do("adjust", **game, **move) and self.done():
                play.lines.append((person, POT, counters))

    def stop(self):
        if self.in_reach and self.referee.game:
            play, game = self.play, self.referee.start["id"]
            if self.do("stop-game", journal=self.journal(), game=game) and self.done():
                play.odd = True

    # The guest list

    def has_no_walk_in(self, number):
        unit = number in self.units and self.recorder_at(number).referee.setup.guests
        return all(guest[0] for guest in unit or () if guest)

    def move(self):
        guest, table = self.guest(), self.rng.randint(1, PAPER)
        if self.has_no_walk_in(table):
            self.do("save-guest", guest=guest.id, name=guest.name, table=table)

    def add(self):
        if self.has_no_walk_in(self.number):
            self.do("save-guest", name=next(self.names), table=self.number, same=0)

    def unseat(self):
        self.do("unseat", guest=self.guest().id)

    def rename(self):
        self.do("save-guest", guest=self.guest().id, name=self.rng.choice(["Alex Reed", "Zoë"]))

    def merge(self):
        pair = self.guest().id, self.guest().id
        if self.do("merge", guest=pair[0], other=pair[1]):
            self.note_merge(pair)

    def name_a_walk_in(self):
        unnamed = {one.id for one in seating.unnamed(self.ball.event)}
        for chair, guest in seats.stand_ins(self.ball.event, self.number).items():
            if guest in unnamed and self.in_reach:
                name = next(self.names)
                assert self.do("name-unnamed", unnamed=guest, name=name)
                named = seating.namesakes(self.ball.event, name)[0].id
                self.identify(self.number, chair, named)
                self.book.merge(guest, named)

    # Faults

    def restart_the_laptop(self):
        self.ball.stop_logger()
        if self.rng.random() < 0.5:
            self.ball.path.write_bytes(b"")
        self.ball.start_logger()
        self.wait(3)

    def stand_in(self):
        """A phone or a spare goes on from what the laptop has heard."""
        dead, number = self.units[self.number], self.number
        if not dead or self.over:
            return
        name, journal = self.ball.name_of(dead), self.journal()
        spare = self.ball.table(0) if self.rng.random() < 0.5 else None
        dead.unit.cable.unplug()
        self.wait(7)
        self.replaced.append((number, dead, name, self.plays[number]))
        self.plays[number] = deepcopy(self.heard[number])
        if spare:
            assert self.do("take-over", journal=self.ball.journal(spare), dead=journal)
            self.ball.until(lambda: spare.unit.app.referee.setup.table == number)
        else:
            card = self.ball.evening.table_path(number)
            assert self.ball.post(self.ball.guest, card + "start", instead=1).is_success
        self.units[number] = spare
        self.unplugged.discard(number)
        self.wait(2)

    def bring_back_the_replaced(self):
        for _, unit, *_ in self.replaced:
            unit.unit.cable.plug()
        self.wait(5 * bool(self.replaced))

    def wind_up(self):
        """The organiser does as the desk says, and the podium must then be final."""
        for number in list(self.unplugged):
            self.number = number
            self.pull_or_plug_cable()
        self.bring_back_the_replaced()
        if not self.over:
            self.finish_or_reopen()
        for _ in range(4):
            self.sync()
            if self.check():
                return
            self.answer_a_doubt()
            for slip in self.so_far.unsettled:
                self.rng.choice([self.type_in, self.scratch])(slip)
        for slip in self.so_far.unsettled:
            self.scratch(slip)
        self.sync()
        assert self.check(), self.ball.read("/desk")


ADVICE = ("scratch its slip", "scratch their slips", "set it aside", "withdraw it", "plug it in")
WEIGHTS = {"throw": 30, "go_on": 12, "type_from_paper": 10, "answer_a_doubt": 4, "void": 4}
WEIGHTS |= dict.fromkeys(["pull_or_plug_cable", "play_ahead", "type_in", "finish_or_reopen"], 3)
WEIGHTS |= dict.fromkeys(["stand_in", "name_finalists", "change_the_final", "adjust", "move"], 2)
WEIGHTS |= dict.fromkeys(["undo", "play_for_fun", "walk_in", "leave", "go_to_the_bar", "ring"], 1)
WEIGHTS |= dict.fromkeys(["open_the_ball", "count_down_and_call_it_off", "switch", "scratch"], 1)
WEIGHTS |= dict.fromkeys(["stop", "add", "unseat", "rename", "merge", "name_a_walk_in"], 1)
WEIGHTS |= dict.fromkeys(["cut_power", "restart_the_laptop", "bring_back_the_replaced"], 1)
WEIGHTS |= {"plan_anew": 0.3}


@pytest.mark.parametrize("seed", seeds(8))
def test_the_podium_is_the_umpire_s_or_is_marked_not_final(tmp_path, seed):
    ball = ServedBall(tmp_path / "ball.db")
    try:
        night = Night(ball, seed)
        for _ in range(STEPS):
            night.step()
            night.check()
        night.wind_up()
        assert ball.faults == []
    finally:
        ball.close()
