"""Keeps the `games` table in step with one journal's referee, through takeovers and branches."""

import json
from typing import Any

from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event import heats
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import replacements
from fritillus_host.event.ingest.audit import BRANCH, Finding
from fritillus_host.event.journals import flag


class GameRows:
    def __init__(self, event: Event, journal: int, name: str, referee: Referee) -> None:
        self._event = event
        self._journal = journal
        self._name = name
        self._referee = referee
        self._row: int | None = None
        self._cut: int | None = None  # where a spare took this game over
        self._last_action: Record | None = None
        self.touched: dict[int, bool] = {}  # rows, and whether the desk has corrected each

    def row_for(self, record: Record) -> int:
        """The game that this record, just entered, belongs to."""
        if self._row is None or (self._cut is not None and record.seq == self._cut + 1):
            self._row = self._find(record.seq)
            self.touched.setdefault(self._row, False)
        if record.kind == kinds.STOP:
            self._event.update("games", self._row, {"stopped": True})
        elif record.kind in (kinds.VOID, kinds.ADJUST) and "order" in record.body:
            self.touched[self._row] = True
        return self._row

    def note_action(self, record: Record) -> None:
        self._last_action = record

    def save(self) -> None:
        """Write the game as it stands. The next record looks its row up afresh."""
        row, last, game = self._row, self._last_action, self._referee.game
        self._row = self._last_action = None
        if row is None:
            return
        columns: dict[str, Any] = {"actions": self._referee.actions}
        if last:
            columns |= {"boot": last.boot, "uptime_ms": last.uptime_ms}
        if game:
            columns |= {
                "players": json.dumps(self._referee.players),
                "stakes": game.stakes,
                "starting_purse": game.starting_purse,
                "purses": json.dumps(game.purses),
                "standing": json.dumps(game.standing),
                "pot": game.pot,
                "turn": game.turn,
                "winners": json.dumps(game.winners),
                "heat": heats.column(self._referee),
            }
        if game and (laps := self._referee.laps):
            planned = self._referee.start["heat"]["laps"]
            columns["short"] = 2 * laps.played < planned and not laps.rung
            columns |= {} if game.turn is None else {"stopped": False}
        settings = ", ".join(f"{column} = ?" for column in columns)
        self._event.db.execute(
            f"UPDATE games SET {settings} WHERE id = ? AND journal = ?",
            (*columns.values(), row, self._journal),
        )

    def take_over(self, record: Record) -> None:
        """This journal continues a dead one's game; what that one added meanwhile is a branch."""
        event, dead, seq = self._event, str(record.body.get("from")), record.body.get("seq")
        if isinstance(seq, int):
            self.touched = dict.fromkeys(replacements.note(event, dead, seq), False) | self.touched
        if not self._referee.game:
            return
        uid = self._referee.start["id"]
        event.db.execute("DELETE FROM takeovers WHERE dead = ? AND uid = ?", (self._name, uid))
        row = self.row_for(record)
        dead_id = event.scalar("SELECT id FROM journals WHERE name = ?", dead)
        if isinstance(seq, int):
            event.insert("takeovers", {"dead": dead, "uid": uid, "seq": seq}, "REPLACE")
            late = "game = ? AND journal = ? AND seq > ?"
            if event.scalar(f"SELECT 1 FROM actions WHERE {late}", row, dead_id, seq):
                branch = self._branch(dead_id, dead, seq)
                query = f"UPDATE actions SET game = ? WHERE {late}"
                event.db.execute(query, (branch, row, dead_id, seq))
        event.db.execute(
            "UPDATE games SET journal = ?, boot = ?, uptime_ms = ? WHERE id = ?",
            (self._journal, record.boot, record.uptime_ms, row),
        )

    def _find(self, seq: int) -> int:
        start, setup = self._referee.start, self._referee.setup
        self._cut = None
        if not start:
            about = {"event": setup.event, "table": setup.table, "game": "unknown"}
            about |= {"revision": 0, "options": {}}
            return self._ensure(f"unscored/{self._name}", self._journal, about, "unscored")[0]
        query = "SELECT seq FROM takeovers WHERE dead = ? AND uid = ?"
        self._cut = self._event.scalar(query, self._name, start["id"])
        if self._cut is not None and seq > self._cut:
            return self._branch(self._journal, self._name, self._cut)
        aside = BRANCH if replacements.is_replaced(self._event, self._name, seq) else ""
        return self._ensure(start["id"], self._journal, start, aside)[0]

    def _branch(self, journal: int, name: str, cut: int) -> int:
        start = self._referee.start
        row, new = self._ensure(f"{start['id']}/{name}", journal, start, BRANCH)
        if new:
            text = f"a spare took its game over after record {cut}; later play in it is set aside"
            flag(self._event, journal, Finding(cut + 1, BRANCH, text))
        return row

    def _ensure(
        self, uid: str, journal: int, start: dict[str, Any], aside: str
    ) -> tuple[int, bool]:
        if row := self._event.scalar("SELECT id FROM games WHERE uid = ?", uid):
            return row, False
        about = {name: start[name] for name in ("event", "game", "revision")} | {
            "uid": uid,
            "journal": journal,
            "table_number": start["table"],
            "options": json.dumps(start["options"]),
            "aside": aside,
            "players": json.dumps(self._referee.players),
        }
        match self._referee.setup.seated:
            case [event, table, int(stamp)] if (event, table) == (start["event"], start["table"]):
                about["told"] = min(stamp, 2**62)
        return self._event.insert("games", about), True
