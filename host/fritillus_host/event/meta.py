"""The single values of an event: each is a row of `meta`, read and written as an attribute."""

import json
import sqlite3
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class _Row(Generic[T]):
    def __init__(self, unset: T) -> None:
        self._unset = unset

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, meta: "Meta", owner: type) -> T:
        value: T | None = meta.get(self._name)
        return self._unset if value is None else value

    def __set__(self, meta: "Meta", value: T) -> None:
        meta.set(self._name, value)


class _JsonRow(_Row[T]):
    def __get__(self, meta: "Meta", owner: type) -> T:
        value: T = json.loads(meta.get(self._name) or json.dumps(self._unset))
        return value

    def __set__(self, meta: "Meta", value: T) -> None:
        meta.set(self._name, json.dumps(value))


class Meta:
    """A row that takes more than reading and writing is kept by its own module, through `get`."""

    db: sqlite3.Connection

    id = _Row("")
    key = _Row("")  # of the radio
    name = _Row("")
    created_at = _Row(0.0)
    opened_at = _Row[float | None](None)
    closing_at = _Row[float | None](None)
    given_up = _JsonRow[list[int]]([])  # tables for which the podium no longer waits
    stamp = _Row(0)  # of the desk's last change
    rehearsing = _Row(False)
    channel = _Row(0)  # of the radio, once one is chosen
    hall_secret = _Row("")
    phones_admitted = _Row(False)
    phone_address = _Row("")  # the laptop's, if the desk has chosen one for the cards
    phone_tables = _JsonRow[list[int]]([])  # those that are switched on
    paper_tables = _JsonRow[list[int]]([])  # those that are played with no device
    tables_have = _JsonRow[list[str]]([])  # any of paper, phones and units; none until it is asked
    real_counters = _Row(False)
    ticked = _JsonRow[list[str]]([])  # steps of the checklist that leave no other trace
    discarded_programmes = _JsonRow[list[int]]([])  # their ids
    society = _Row("")  # its name
    logo = _Row("")  # a `data:` address, so that a printed page needs no other file
    announcement = _Row("")  # as it was typed
    second_folder = _Row("")  # for backups
    plan_reading = _JsonRow[dict[str, Any]]({})  # what was chosen and mended in the guest list
    screenless_tables = _JsonRow[list[int]]([])  # as their units were last prepared
    prepared_units = _JsonRow[dict[str, str]]({})  # what each chip was made, such as "table 3"

    def may_use(self, kind: str) -> bool:
        """Paper, phones or units. A ball that was never asked may use any."""
        return kind in (self.tables_have or [kind])

    def get(self, name: str) -> Any:
        row = self.db.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO meta (name, value) VALUES (?, ?)", (name, value))
