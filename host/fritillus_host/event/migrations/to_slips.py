"""The rest of step 4: it stores, once, what format 3 worked out afresh at every look.

It uses none of the package's other code, which will go on changing.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from itertools import count
from math import inf
from typing import Any

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")


def fill_in(db: sqlite3.Connection) -> None:
    people = _People(db)
    for play in db.execute("SELECT * FROM plays WHERE actions").fetchall():
        row = play["uid"], json.dumps(people.of(play))
        db.execute("INSERT INTO seats (uid, guests) VALUES (?, ?)", row)
    programmes = {}
    for name in ("programme", "programme_put_by"):
        if saved := _get(db, name):
            programmes[name] = _with_a_cut(json.loads(saved), people)
    _write_slips(db, programmes.get("programme"))
    for name, programme in programmes.items():
        table, guests, drawn = (programme.pop(key) for key in ("final_at", "cut", "drawn"))
        cut = {"stage": 0, "tables": [table], "guests": [guests], "drawn": drawn}
        _set(db, name, programme | {"cuts": [cut] if table else []})
    db.execute("DROP TABLE sitters")


class _People:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._known = {
            id for (id,) in db.execute("SELECT id FROM guests UNION SELECT id FROM aliases")
        }
        rows = db.execute("SELECT uid, seat, guest FROM sitters")
        self._settled = {(uid, seat): guest for uid, seat, guest in rows}
        self._holders: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        query = "SELECT table_number, chair, stamp, guest FROM seatings ORDER BY stamp"
        for table, chair, stamp, guest in db.execute(query):
            self._holders[table, chair].append((stamp, guest))
        self._stand_ins: dict[tuple[int, int], int] = {}

    def of(self, play: sqlite3.Row) -> list[int]:
        table, players, ids = play["table_number"], json.loads(play["players"]), []
        for seat, (chair, told, label) in enumerate(players):
            guest = told or self._settled.get((play["uid"], seat))
            if guest is None and not any(player[1] for player in players):
                holders = self._holders.get((table, chair), [(0, 0)])
                began_ms = 1000 * (play["first_action_at"] or inf)
                earlier = [one for one in holders if one[0] <= began_ms]
                stamp, guest = max(earlier, default=holders[0])
                guest = guest if stamp >= play["told"] else 0
            if guest and guest not in self._known:
                self._add(guest, label, table, None)
            ids.append(guest or self.stand_in(table, chair))
        return ids

    def stand_in(self, table: int, chair: int) -> int:
        if (table, chair) not in self._stand_ins:
            guest = self._stand_ins[table, chair] = next(
                n for n in count(1) if n not in self._known
            )
            numeral = _NUMERALS[chair] if 0 <= chair < len(_NUMERALS) else chair + 1
            self._add(
                guest, f"{f'Table {table}' if table else 'Spare'}, Seat {numeral}", table, chair
            )
        return self._stand_ins[table, chair]

    def finalist(self, key: str, programme: int) -> int:
        """An unnamed one is whoever had that chair in a heat, and may since have been named."""
        if "/" not in key:
            return int(key)
        table, chair = map(int, key.split("/"))
        query = """SELECT players, guests FROM heats JOIN seats USING (uid)
                   WHERE table_number = ? AND set_aside = '' AND json_extract(heat, '$[0]') = ?
                       AND json_extract(heat, '$[1]') ORDER BY id DESC"""
        for players, guests in self._db.execute(query, (table, programme)).fetchall():
            for player, guest in zip(json.loads(players), json.loads(guests), strict=True):
                if player[:2] == [chair, 0]:
                    return int(guest)
        return self.stand_in(table, chair)

    def _add(self, guest: int, name: str, table: int, chair: int | None) -> None:
        self._known.add(guest)
        self._db.execute(
            """INSERT INTO guests (id, name, label, stamp, listed, met_table, met_chair)
               VALUES (?, ?, '', 0, 0, ?, ?)""",
            (guest, name, table, chair),
        )


def _with_a_cut(old: dict[str, Any], people: _People) -> dict[str, Any]:
    candidates, chairs = old.pop("candidates"), old["chairs"]
    ids = {one["key"]: people.finalist(one["key"], old["id"]) for one in candidates}
    present = [one for one in candidates if one["key"] not in old["absent"]]
    last = [one["points"] for one in present[chairs - 1 : chairs + 1]]
    tied = [one for one in present if last == [one["points"]] * 2]
    return old | {
        "splits_ties": True,
        "lot": list(ids.values()),
        "cut": [ids[one["key"]] for one in present[:chairs]],
        "drawn": [ids[one["key"]] for one in tied],
        "absent": [ids[key] for key in old["absent"] if key in ids],
    }


def _write_slips(db: sqlite3.Connection, programme: dict[str, Any] | None) -> None:
    """What counted is in. What the organiser went on without is scratched."""
    query = "SELECT * FROM heats JOIN seats USING (uid) WHERE set_aside = '' ORDER BY id"
    plays, others = defaultdict(list), set()
    for play in db.execute(query).fetchall():
        of, stage, *_ = json.loads(play["heat"])
        if programme and of == programme["id"]:
            plays[stage, play["table_number"]].append(play)
        else:
            others.add(of)
    _set(db, "discarded_programmes", sorted(others))
    if not programme:
        return
    final, final_at = len(programme["heats"]), programme["final_at"]
    heats = [stage for stage, _ in plays if stage < final]
    last = max([0, *heats, *(one for one in [programme["called"]] if one < final)])
    programme["last_heat"] = last if final_at else 0
    closed = _get(db, "closing_at") is not None and not any(
        play["turn"] is not None for tried in plays.values() for play in tried
    )
    for (stage, table), tried in plays.items():
        # Of two plays, guests scored in the one with more turns, or else in the first.
        play = max(tried, key=lambda one: json.loads(one["heat"])[2])
        for other in tried:
            if other is not play:
                _write(db, programme, stage, table, "other", other)
        if not (stage < final if stage else table == final_at):
            state = "scratched"
        else:
            unfinished = "scratched" if stage and final_at else "playing"
            state = "in" if play["turn"] is None else unfinished
        _write(db, programme, stage, table, state, play)
    query = """SELECT table_number FROM guests UNION SELECT table_number FROM journals
               WHERE rehearsal = (SELECT min(rehearsal) FROM journals)"""
    hall = [table for (table,) in db.execute(query) if table]
    past = last if final_at or closed else programme["called"] - 1
    missing = [(stage, table) for stage in range(1, past + 1) for table in hall]
    for stage, table in missing + [(0, final_at)] * (closed and programme["called"] == final):
        if (stage, table) not in plays:
            _write(db, programme, stage, table, "scratched" if final_at or closed else "awaited")


def _write(
    db: sqlite3.Connection,
    programme: dict[str, Any],
    stage: int,
    table: int,
    state: str,
    play: sqlite3.Row | None = None,
) -> None:
    row = {"programme": programme["id"], "stage": stage, "table_number": table, "state": state}
    row |= {"note": "", "source": "", "actions": 0, "laps": 0, "lines": "[]", "reason": ""}
    row |= {"by_desk": state in ("in", "scratched"), "at": _get(db, "created_at")}
    if play:
        *_, laps, turns = json.loads(play["heat"])
        guests = json.loads(play["guests"])
        if not stage:  # a unit had no ids for unnamed finalists, who sat in the order of the cut
            chairs = dict(enumerate(programme["cut"]))
            seated = zip(json.loads(play["players"]), guests, strict=True)
            guests = [told or chairs.get(chair, guest) for (chair, told, _), guest in seated]
        if not stage and state == "playing":  # a finished one's counters stay as they were shown
            query = "UPDATE seats SET guests = ? WHERE uid = ?"
            db.execute(query, (json.dumps(guests), play["uid"]))
        results = [purse - play["starting_purse"] for purse in json.loads(play["purses"])]
        lines = [[*line, 0] for line in zip(guests, turns, results, strict=True)]
        on_a_phone = _is_phone(db, play["journal"], table)
        row |= {"source": "phone" if on_a_phone else "unit", "play": play["uid"], "laps": laps}
        row |= {"actions": play["actions"], "lines": json.dumps(lines), "pot": play["pot"]}
        row |= {"at": play["last_action_at"] or row["at"]}
    marks = ", ".join("?" * len(row))
    db.execute(f"INSERT INTO slips ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))


def _is_phone(db: sqlite3.Connection, journal: int, table: int) -> bool:
    chip = hashlib.sha256(f"phone {_get(db, 'id')} {table}".encode()).hexdigest()[:12]
    (name,) = db.execute("SELECT name FROM journals WHERE id = ?", (journal,)).fetchone()
    return str(name).startswith(chip)


def _get(db: sqlite3.Connection, name: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def _set(db: sqlite3.Connection, name: str, value: object) -> None:
    db.execute("REPLACE INTO meta (name, value) VALUES (?, ?)", (name, json.dumps(value)))
