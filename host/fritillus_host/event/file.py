"""Opening and creating an event's file. An `Event` belongs to the thread that opened it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import quote

from fritillus_host.event import migrations
from fritillus_host.event.keeping import copying
from fritillus_host.event.meta import Meta
from fritillus_host.messages.errors import Problem
from fritillus_host.system.clock import Clock

_APPLICATION_ID = 0x46524954  # "FRIT"
_SQLITE_MAGIC = b"SQLite format 3\0"
_BUSY_S = 5
LOCKED = "database is locked"  # as SQLite says it

# SQLite's complaint about a damaged file may quote bytes of it that are not text.
FAULTS = (sqlite3.Error, UnicodeDecodeError)
DiskTrouble = sqlite3.OperationalError  # full, locked or failing
R = TypeVar("R", bound=NamedTuple)


class NotAnEvent(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a Fritillus event file. Check the name; it is untouched.")


class Damaged(Problem):
    def __init__(self, path: Path, detail: object) -> None:
        super().__init__(
            f"{path} is damaged ({detail}). Run `fritillus log` on it, which rebuilds it from "
            "its backups and the tables."
        )


class Event(Meta):
    """`db`, and the methods that take SQL, are for this package alone."""

    def __init__(self, path: Path, db: sqlite3.Connection, clock: Clock) -> None:
        self.path = path
        self.db = db
        self.clock = clock

    @classmethod
    def open(cls, path: Path | str, *, create: bool = False, clock: Clock | None = None) -> Self:
        path = Path(path)
        check_path(path, create)
        try:
            archived = not create and _is_archived(path)
            db = read_alone(path) if archived else connect(path)
        except FAULTS as error:
            raise _explained(path, error) from error
        return cls(path, db, clock or Clock())._prepared(create)

    @classmethod
    def in_memory(cls, path: Path, source: sqlite3.Connection | None = None) -> Self:
        """A copy of `source`, or else a new event, that is to be saved at `path`."""
        db = _copy_of(source) if source else connect(":memory:")
        return cls(path, db, Clock())._prepared(create=not source, on_disk=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, DiskTrouble) or is_damage(error):
            assert error
            raise _explained(self.path, error) from error

    def close(self) -> None:
        self.db.close()

    def scalar(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.db.execute(query, values)]

    def rows(self, kind: type[R], source: str, *values: object) -> Iterator[R]:
        """The columns that `kind` names, from `source`: whatever follows FROM in a query."""
        cursor = self.db.cursor()
        cursor.row_factory = None
        cursor.execute(f"SELECT [{'], ['.join(kind._fields)}] FROM {source}", values)
        return map(partial(tuple.__new__, kind), cursor)

    def insert(self, table: str, row: Mapping[str, object], verb: str = "INSERT") -> int:
        """By its columns' names. Gives the new row's id."""
        query = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(query, tuple(row.values())).lastrowid or 0

    def update(self, table: str, row_id: int, changes: Mapping[str, object]) -> bool:
        """False if there is no such row."""
        query = f"UPDATE {table} SET {' = ?, '.join(changes)} = ? WHERE id = ?"
        return self.db.execute(query, (*changes.values(), row_id)).rowcount > 0

    @property
    def writes(self) -> int:
        """Rises whenever this connection changes the file."""
        return self.db.total_changes

    @property
    def outside_writes(self) -> int:
        """Differs whenever another connection has changed it."""
        return int(self.scalar("PRAGMA data_version"))

    def restamp(self) -> int:
        """Ever rising, and near the time in ms, so that a restored backup does not reuse one."""
        self.stamp = fresh = max(int(self.clock.wall() * 1000), self.stamp + 1)
        return fresh

    def wait_for_locks(self, seconds: float) -> None:
        self.db.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def check(self) -> None:
        """Read the whole file, and raise `Damaged` if it is."""
        if (result := self.scalar("PRAGMA quick_check(1)")) != "ok":
            raise Damaged(self.path, result.splitlines()[-1])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on the disk when the outermost block ends or its `Flusher` says."""
        nested = self.db.in_transaction
        self.db.execute("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            # SQLite has already rolled back if the disk was full.
            if self.db.in_transaction:
                self.db.execute("ROLLBACK TO part" if nested else "ROLLBACK")
                if nested:
                    self.db.execute("RELEASE part")
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One unchanging view of the file, while the logger goes on writing."""
        self.db.execute("SAVEPOINT view")
        try:
            yield
        finally:
            if self.db.in_transaction:
                self.db.execute("RELEASE view")

    def _prepared(self, create: bool, on_disk: bool = True) -> Self:
        try:
            self.db.execute("PRAGMA synchronous = FULL")
            if create and not self.scalar("SELECT count(*) FROM sqlite_master"):
                self._create()
            if self.scalar("PRAGMA application_id") != _APPLICATION_ID:
                raise NotAnEvent(self.path)
            if migrations.format_of(self.db) != migrations.latest():
                self._migrate(on_disk)
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def _create(self) -> None:
        self.db.execute("PRAGMA journal_mode = WAL")
        with self.writing():
            self.db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            migrations.apply(self.db)
            now = self.clock.wall()
            # The id starts with the time, so that another event's games can be put a date to.
            self.id = f"{int(now) & 0xFFFFFFFF:08x}{secrets.token_hex(4)}"
            self.key = secrets.token_hex(16)
            self.name = self.path.stem.encode(errors="replace").decode()
            self.created_at = now
            self.insert("kin", {"event": self.id, "key": self.key})

    def _migrate(self, on_disk: bool) -> None:
        if (found := migrations.format_of(self.db)) > migrations.latest():
            raise Problem(
                f"{self.path} is in format {found}, from a newer Fritillus; this one reads up to "
                f"format {migrations.latest()}. Update Fritillus. The file is untouched."
            )
        read_only = on_disk and (_is_archived(self.path) or not os.access(self.path, os.W_OK))
        if read_only:  # a copy is brought up to date instead
            with closing(self.db) as original:
                self.db = _copy_of(original)
        elif on_disk:
            self.check()
            try:
                copying.save(self.db, copying.backups_of(self.path) / f"format-{found}.db")
            except OSError as error:
                raise Problem(
                    f"{self.path} is from an older Fritillus, and must be backed up before it is "
                    f"updated: {error.strerror or error}. Copy it to a folder with more room."
                ) from error
        with self.writing():
            migrations.apply(self.db)
        self.db.execute(f"PRAGMA query_only = {read_only}")


def connect(name: Path | str, **options: Any) -> sqlite3.Connection:
    db: sqlite3.Connection = sqlite3.connect(name, timeout=_BUSY_S, isolation_level=None, **options)
    db.row_factory = sqlite3.Row
    # Only the guard checkpoints. Before SQLite 3.51.3, a checkpoint that races a commit on
    # another connection can lose that commit.
    db.execute("PRAGMA wal_autocheckpoint = 0")
    db.execute("PRAGMA temp_store = MEMORY")  # savepoints must work on a full disk too
    db.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the disk's cache
    return db


def read_alone(path: Path) -> sqlite3.Connection:
    """The main file as it stands, ignoring its side files and making none."""
    return connect(f"{address_of(path.resolve())}?immutable=1", uri=True)


def address_of(path: PurePath) -> str:
    """SQLite takes no host in an address, so a share's server goes into the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def _copy_of(source: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(":memory:")
    source.backup(copy)
    return copy


def disk_trouble(error: BaseException) -> str:
    """Why the file cannot be used just now, or nothing if the error means something else."""
    return str(error) if isinstance(error, DiskTrouble) else ""


def is_damage(error: BaseException | None) -> bool:
    if isinstance(error, UnicodeDecodeError):
        return error.object.startswith(b"malformed database")
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check_path(path: Path, create: bool) -> None:
    if path.is_dir():
        raise Problem(f"{path} is a folder. Name a file in it, such as {path / 'ball.db'}.")
    if not path.exists():
        if not create:
            raise Problem(f"There is no event file {path}. Check the name and the folder.")
        if not path.parent.is_dir():
            raise Problem(f"There is no folder {path.parent}. Make it, or choose another.")


def _is_archived(path: Path) -> bool:
    """In a read-only folder SQLite cannot make its side files, and nobody can be writing."""
    return not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()


def _explained(path: Path, error: BaseException) -> Problem:
    if str(error) == LOCKED:
        return Problem(f"Another program has locked {path}. Close it there, then try again.")
    if not is_damage(error):
        return Problem(f"Cannot use {path}: {error}. Check that the disk has room and is writable.")
    if isinstance(error, UnicodeDecodeError):
        return Damaged(path, "its list of tables is garbled")
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB:
        with path.open("rb") as file:
            if file.read(len(_SQLITE_MAGIC)) != _SQLITE_MAGIC:
                return NotAnEvent(path)
    return Damaged(path, error)
