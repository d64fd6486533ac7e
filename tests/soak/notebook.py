"""What was played at each table, noted at the table itself and never from the laptop's log.

Each table's journal is read as it is written. It says whose each throw was, and has those that
lost their showing to a fault. `check_dice` holds it to what guests saw.
"""

from copy import copy

from fritillus.games import Refused
from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus.store import slots
from tests.support.reckoner import POT
from tests.support.umpire import FINAL, SEMI, Play


class Book:
    """One journal's."""

    def __init__(self, name, books):
        self.name, self._books = name, books
        self.records, self.head = [], 0  # each record with the position that follows it
        self.released = 0
        self.referee = Referee()
        self.plays = {}  # by programme and uid, with those of any table that it took over
        self.left_behind = {}  # the same, from before it took a table over
        self.throws = {}  # by journal's name and seq, likewise: the dice, and the position
        self._moves_made = set()

    def read(self, journal, head):
        gatherer = slots.Gatherer(self.head)
        journal = copy(journal)  # so that the table's own keeps the sector that it holds
        for position in range(self.head, head):
            if data := gatherer.add(journal.slot(position)):
                self._enter(position + 1, data)
        self.head = head

    def as_of(self, seq):
        book = Book(self.name, self._books)
        for position, data in self.records:
            if kinds.decode_head(data).seq <= seq:
                book._enter(position, data)
        return book

    def _enter(self, position, data):
        self.records.append((position, data))
        record, referee = kinds.decode(data), self.referee
        body, was_under_way = record.body, referee.under_way
        try:
            assert record.seq == referee.seq + 1
            referee.enter(record)
        except (AssertionError, Refused) as error:
            raise AssertionError("a table has lost records that it had stored") from error
        if record.kind == kinds.TAKEOVER:
            dead = self._books[body["from"]].as_of(body["seq"])
            self.left_behind |= self.plays
            self.plays, self.throws = dead.plays, dead.throws
        elif record.kind == kinds.THROW:
            self.throws[self.name, record.seq] = body["action"], position
        if not (laps := referee.laps):
            return
        stage = SEMI if laps.semi else FINAL if laps.final else laps.number
        play = self.plays.setdefault((laps.programme, referee.start["id"]), Play(stage))
        people, game = [player[1] for player in referee.players], referee.game
        if record.is_action:
            play.lines.append((people[body["seat"]], body["action"]))
        elif record.kind == kinds.VOID:
            play.rewind(len(play.throwers) - body["keep"])
        elif (
            record.kind == kinds.ADJUST and (body.get("order") or -position) not in self._moves_made
        ):
            self._moves_made.add(body.get("order"))
            ends = [POT if body[end] < 0 else people[body[end]] for end in ("giver", "taker")]
            play.lines.append((*ends, body["counters"]))
        play.laps, play.over = laps.played, not referee.in_heat
        play.odd = play.over and (play.odd or (record.kind == kinds.STOP and was_under_way))
        if referee.start["game"] != "augustus":
            gains = [purse - game.starting_purse for purse in game.purses]
            play.tally = list(zip(people, laps.turns, gains, strict=True))


class Notebook:
    def __init__(self):
        self.books = {}  # by journal's name
        self.takeovers = []  # for each, the name of the journal that went on
        self._holders = {}

    def read(self, name, journal, head):
        book = self.books.get(name) or self.books.setdefault(name, Book(name, self.books))
        book.released = max(book.released, journal.released)
        if head > book.head:
            known = len(book.records)
            book.read(journal, head)
            table = book.referee.setup.table
            if any(kinds.kind_of(data) == kinds.TAKEOVER for _, data in book.records[known:]):
                self._holders[table] = book
                self.takeovers.append(name)
            self._holders.setdefault(table, book)

    def at(self, table):
        """The book of the unit or phone that has that table now. None for one on paper."""
        return self._holders.get(table)

    def play_of(self, programme, stage, table):
        """The first that has a throw."""
        plays = book.plays.items() if (book := self.at(table)) else ()
        ours = (play for (of, _), play in plays if of == programme and play.stage == stage)
        return next((play for play in ours if play.throwers), None)

    def other_play(self, programme, table, uid):
        """As a slip names one: with its journal's name, if it went on after its replacement."""
        uid, _, name = uid.partition("/")
        book = self.books[name] if name else self.at(table)
        return book and (book.plays | book.left_behind if name else book.plays).get(
            (programme, uid)
        )

    def ended_by_replaced(self, programme, table, uid, throws):
        """That play as a unit ended it, after so many throws, before it lost the table."""
        books = (book for book in self.books.values() if book is not self.at(table))
        plays = ((book.plays | book.left_behind).get((programme, uid)) for book in books)
        ended = (play for play in plays if play and play.over)
        return next((play for play in ended if len(play.throwers) == throws), None)

    def acknowledged(self, table):
        """The throws there which the laptop has said that it has."""
        book = self.at(table)
        return {
            (name, seq)
            for (name, seq), (_, position) in book.throws.items()
            if name != book.name or position <= book.released
        }

    def check_dice(self, shown):
        """So the results that are worked out here are those of the dice that guests saw."""
        noted = {
            (name, record.seq, " ".join(sorted(map(str, record.body["action"]))))
            for name, book in self.books.items()
            for record in (kinds.decode(data) for _, data in book.records)
            if record.kind == kinds.THROW
        }
        assert shown <= noted, f"guests saw throws that no table has: {sorted(shown - noted)[:3]}"
