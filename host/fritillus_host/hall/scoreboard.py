"""The scoreboard as named pieces of HTML, each drawn again only when the log has changed it."""

from collections import deque
from functools import lru_cache

from fritillus.games import VENUS
from fritillus_host.ball import finish
from fritillus_host.ball.glance import glance_at
from fritillus_host.event import Event, actions, heats, journals, plays, table_settings
from fritillus_host.event.ingest import late_play
from fritillus_host.event.last_plan import table_names
from fritillus_host.event.society import announced, society
from fritillus_host.hall.rendering import piece
from fritillus_host.logger.health import HallHealth
from fritillus_host.results.contest import Contest, contest
from fritillus_host.results.names import Names
from fritillus_host.results.podium import leaders
from fritillus_host.results.progress import progress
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
            if self._contest and self._contest.final:
                parts["podium"] = piece("podium", leaders(self._standings, self._contest), [], [])
            elif left_s == 0:
                awaited = finish.unheard(event, health), late_play.doubts(event)
                parts["podium"] = piece("podium", leaders(self._standings, self._contest), *awaited)
            elif self._final:
                parts["final"] = self._final
        return parts

    def _catch_up(self) -> None:
        event = self._event
        if (stamp := event.stamp) != self._stamp:  # any change of guests is stamped
            self._stamp, self._names, self._tiles = stamp, Names(event), {}
        self._standings = self._scorekeeper.standings(event)
        if (mark := heats.mark(event)) != self._contest_at or _has_mover(self._contest):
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
        [table] = progress(self._event, programme, programme.final)
        glance = glance_at(self._event, table.journal, self._names)
        return piece("final", self._contest, glance)

    def _tile_parts(self, health: HallHealth) -> dict[str, str]:
        seqs = {journal.id: journal.seq for journal in journals.journals(self._event)}
        old, self._tiles, parts = self._tiles, {}, {}
        for unit in health.units:
            if unit.table:
                stale = not unit.carrier
                mark = (unit.table, unit.journal, seqs.get(unit.journal or 0), stale)
                tile = old.get(mark) or self._tile(unit.table, unit.journal, stale)
                self._tiles[mark] = parts[f"table-{unit.table}-{unit.journal or 0}"] = tile
        return parts

    def _tile(self, table: int, journal: int | None, stale: bool) -> str:
        play = glance_at(self._event, journal, self._names)
        return piece("tile", table, play, stale, table_names(self._event).get(table, ""))


def _has_mover(so_far: Contest | None) -> bool:
    """With a guest at two tables in the heat under way, a throw at one may rescore the other."""
    keys = [one.person.key for one in so_far.scores if one.heat == so_far.heat] if so_far else []
    return len(set(keys)) < len(keys)


@lru_cache(maxsize=2 * _GLORIES)
def _glory(throw: actions.Action, table: int, name: str) -> str:
    return piece("glory", throw, table, name)
