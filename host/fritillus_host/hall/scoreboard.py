"""The scoreboard as named pieces of HTML, each drawn again only when the log has changed it."""

import json
from collections import deque
from functools import lru_cache

from fritillus.games import VENUS
from fritillus_host.ball import finish
from fritillus_host.ball.glance import glance_at
from fritillus_host.event import Event, actions, house_games, journals, plays, slips, table_settings
from fritillus_host.event.ingest import late_play
from fritillus_host.event.last_plan import table_names
from fritillus_host.event.names import Names
from fritillus_host.event.society import announced, society
from fritillus_host.hall.rendering import piece
from fritillus_host.logger.health import HallHealth, UnitHealth
from fritillus_host.phones.showing import FullNames
from fritillus_host.results import heats
from fritillus_host.results.contest import Contest, contest, tables_in_the_hall
from fritillus_host.results.podium import podium, unsettled
from fritillus_host.results.standings import Scorekeeper, Standings

_GLORIES = 12
_FRESH_S = 30  # a Venus that arrives later than this is history, sent by a table catching up
_MOST_NEW_ACTIONS = 2000


class Scoreboard:
    def __init__(self, event: Event) -> None:
        self._event = event
        self._scorekeeper = Scorekeeper()
        self._standings = Standings([], [])
        self._version = self._stamp = self._last_action = -1
        self._names: Names
        self._tiles: dict[tuple[object, ...], str] = {}
        self._venuses: deque[actions.Action] = deque(maxlen=_GLORIES)
        self._glories: dict[str, tuple[actions.Action, int, str]] = {}  # those that still count
        self._contest: Contest | None = None
        self._contest_at: object = None
        self._winners: dict[int, list[heats.Score]] = {}  # of the last stage started, by table
        self._ranks = self._final = ""

    def parts(self, health: HallHealth, lan_urls: list[str]) -> dict[str, str]:
        event = self._event
        with event.reading():
            left_s = finish.seconds_left(event)
            if (version := event.outside_writes) != self._version:
                self._version = version
                self._catch_up()
            paused = table_settings.asked_of(event, table_settings.ALL).get("paused")
            parts = {
                "heading": piece(
                    "heading", event.name, left_s, paused, society(event), self._contest
                ),
                "standings": self._ranks,
                "invitation": piece("invitation", lan_urls),
                **self._tile_parts(health),
                **{name: _glory(*about) for name, about in self._glories.items()},
            }
            if words := announced(event):
                parts["announcement"] = piece("announcement", words)
            final = self._contest and self._contest.final_slip
            state = final.now.state if final else ""
            if state in (slips.IN, slips.SCRATCHED) or (left_s == 0 and state != slips.PLAYING):
                parts["podium"] = self._podium(health, left_s)
                if state == slips.IN and self._final:
                    parts["last-throw"] = self._final
            elif self._final:
                parts["final"] = self._final
        return parts

    def _podium(self, health: HallHealth, left_s: int | None) -> str:
        event, so_far = self._event, self._contest
        questions = {table for one in unsettled(event, so_far) for table in one.tables}
        unheard = []
        if left_s == 0 and not (so_far and so_far.final):
            questions |= {doubt.table_number for doubt in late_play.doubts(event)}
            unheard = [] if so_far and so_far.by_points else finish.unheard(event, health)
        return piece("podium", podium(self._standings, so_far), unheard, sorted(questions))

    def _catch_up(self) -> None:
        event = self._event
        if (stamp := event.stamp) != self._stamp:  # any change of guests is stamped
            self._stamp, self._names, self._tiles = stamp, Names(event), {}
        self._standings = self._scorekeeper.standings(event)
        if (
            mark := (stamp, slips.mark(event), frozenset(tables_in_the_hall(event)))
        ) != self._contest_at:
            self._contest_at, self._contest = mark, contest(event, self._names)
            latest = self._contest and self._contest.latest
            self._winners = (
                heats.winners(self._contest.scores, latest) if self._contest and latest else {}
            )
        self._ranks, self._final = piece("standings", self._standings, self._contest), self._stage()
        newest = actions.newest(event)
        after = max(self._last_action, newest - _MOST_NEW_ACTIONS)
        self._last_action = newest
        for throw in actions.with_effect(event, VENUS, after, event.clock.wall() - _FRESH_S):
            self._venuses.append(throw)
        self._glories = {}
        for throw in self._venuses:
            if actions.counts(event, throw.id):
                play = plays.find(event, throw.game)
                name = self._names.in_seat(play, throw.seat)
                words = house_games.words_of(event, json.loads(play.options))
                throw = throw._replace(name=words(throw.name))
                self._glories[f"venus-{throw.id}"] = (throw, play.table_number, name)

    def _stage(self) -> str:
        """The call to the semi-finals or the final, and then the final as far as its last throw."""
        if not (so_far := self._contest):
            return ""
        programme, slip = so_far.programme, so_far.final_slip
        if programme.final_at:
            units = journals.journals(self._event)
            unit = next((one.id for one in units if one.table_number == programme.final_at), None)
            play = glance_at(self._event, unit, self._names)
            laps, uid = play.referee.laps, play.referee.start.get("id")
            shown = {guest: one.shown for guest, one in self._names.everyone().items()}
            in_full = FullNames(play.referee, shown)
            if slip and slip.now.state == slips.IN:
                thrown = slip.follows_table and slip.now.play == uid and play.referee.last
                return piece("final", play, in_full) if thrown else ""
            doubted = slip and slip.now.state == slips.DOUBT
            if laps and laps.final and not laps.semi and play.referee.in_heat and not doubted:
                return piece("final", play, in_full)
        return piece("summons", so_far) if programme.final_at or so_far.cut_is_open else ""

    def _tile_parts(self, health: HallHealth) -> dict[str, str]:
        seqs = {journal.id: journal.seq for journal in journals.journals(self._event)}
        old, self._tiles, parts = self._tiles, {}, {}
        only = self._contest.programme.tables_of(slips.SEMI) if self._contest else []
        for unit in health.units:
            if unit.table and (unit.table in only or not only):
                winners = self._winners.get(unit.table, [])
                seq = seqs.get(unit.journal or 0)
                mark = (unit.table, unit.journal, unit.carrier, unit.on_paper, seq, *winners)
                tile = old.get(mark) or self._tile(unit, winners)
                self._tiles[mark] = parts[f"table-{unit.table}-{unit.journal or 0}"] = tile
        return parts

    def _tile(self, unit: UnitHealth, winners: list[heats.Score]) -> str:
        name = table_names(self._event).get(unit.table, "")
        play = glance_at(self._event, unit.journal, self._names)
        if winners and not play.referee.in_heat:
            return piece("won_tile", unit.table, name, winners)
        if unit.on_paper:
            return piece("paper_tile", unit.table, name)
        return piece("tile", unit.table, play, not unit.carrier, name)


@lru_cache(maxsize=2 * _GLORIES)
def _glory(throw: actions.Action, table: int, name: str) -> str:
    return piece("glory", throw, table, name)
