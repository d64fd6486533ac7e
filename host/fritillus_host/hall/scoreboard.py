"""The scoreboard as named pieces of HTML, each drawn again only when the log has changed it."""

from collections import deque
from functools import lru_cache

from fritillus.games import VENUS
from fritillus_host.ball import finish
from fritillus_host.ball.glance import glance_at
from fritillus_host.event import Event, actions, journals, plays, slips, table_settings
from fritillus_host.event.ingest import late_play
from fritillus_host.event.last_plan import table_names
from fritillus_host.event.names import Names
from fritillus_host.event.society import announced, society
from fritillus_host.hall.rendering import piece
from fritillus_host.logger.health import HallHealth, UnitHealth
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
                self._glories[f"venus-{throw.id}"] = (throw, play.table_number, name)

    def _stage(self) -> str:
        """The final, once its guests are named."""
        if not (self._contest and (programme := self._contest.programme).final_at):
            return ""
        units = journals.journals(self._event)
        unit = next((one.id for one in units if one.table_number == programme.final_at), None)
        return piece("final", self._contest, glance_at(self._event, unit, self._names))

    def _tile_parts(self, health: HallHealth) -> dict[str, str]:
        seqs = {journal.id: journal.seq for journal in journals.journals(self._event)}
        old, self._tiles, parts = self._tiles, {}, {}
        for unit in health.units:
            if unit.table:
                latest = self._contest_at if unit.on_paper else seqs.get(unit.journal or 0)
                mark = (unit.table, unit.journal, latest, unit.carrier)
                tile = old.get(mark) or self._tile(unit)
                self._tiles[mark] = parts[f"table-{unit.table}-{unit.journal or 0}"] = tile
        return parts

    def _tile(self, unit: UnitHealth) -> str:
        name = table_names(self._event).get(unit.table, "")
        if unit.on_paper:
            scores = self._contest.scores if self._contest else []
            scored = [one for one in scores if one.table == unit.table and one.scores]
            return piece("paper_tile", unit.table, name, self._contest, scored)
        play = glance_at(self._event, unit.journal, self._names)
        return piece("tile", unit.table, play, not unit.carrier, name)


@lru_cache(maxsize=2 * _GLORIES)
def _glory(throw: actions.Action, table: int, name: str) -> str:
    return piece("glory", throw, table, name)
