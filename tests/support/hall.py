"""A ball in the organiser's verbs: real firmware and the real logger, on a simulated clock."""

from types import SimpleNamespace

from fritillus.store import journal
from fritillus_host.event import Event
from fritillus_host.event.ingest.verify import verify
from fritillus_host.logger.core import Logger
from fritillus_host.logger.health import examine
from fritillus_host.virtual.hall import VirtualHall, plug_in_memory
from tests.support.probes import recorder_of

STEP_MS = 100


class Ball:
    def __init__(self, path, seed=1):
        self.hall = VirtualHall(seed)
        self.air = self.hall.air
        self.ports = {}
        self.logger = None
        self.start_logger(path)

    def start_logger(self, path=None, **options):
        """As after a kill: nothing is carried over but the file."""
        self.stop_logger()
        self.path = path or self.path
        self.event = Event.open(self.path, create=True, clock=self.hall)
        self.logger = Logger(self.event, **options)
        for port in self.ports.values():
            self.logger.attach(port)

    def stop_logger(self):
        if self.logger:
            self.event.close()
        self.logger = None

    def table(self, number=1, *, cable=True, keyed=True, slots=None, board="xiao", **settings):
        """`keyed` is whether it was flashed for this event; settings are as `game="tali"`."""
        survive = settings.pop("survive_crashes", False)
        values = {f"FRITILLUS_{name.upper()}": value for name, value in settings.items()}
        own = {"FRITILLUS_EVENT": self.event.id, "FRITILLUS_KEY": self.event.key} if keyed else {}
        size = journal.file_bytes(slots) if slots else journal.FILE_BYTES
        values = {"FRITILLUS_TABLE": number} | own | values
        place = self.hall.add_table(
            values, board=board, journal_bytes=size, survive_crashes=survive
        )
        if cable:
            self.plug(place)
        return place

    def bridge(self, board="xiao"):
        place = self.hall.add_bridge(board=board)
        self.plug(place)
        return place

    def plug(self, place):
        port = plug_in_memory(place)
        self.ports[port.name] = port
        if self.logger:
            self.logger.attach(port)

    def step(self):
        self.hall.step(STEP_MS)
        if self.logger:
            self.logger.step()

    def read_d4_at_once(self):
        """Simulated time would race ahead of the reader's own thread."""
        self.logger._d4._worker = SimpleNamespace(submit=lambda work, *arguments: work(*arguments))

    def run(self, seconds):
        for _ in range(round(seconds * 1000 / STEP_MS)):
            self.step()

    def until(self, condition, seconds=120):
        for _ in range(round(seconds * 1000 / STEP_MS)):
            if condition():
                return
            self.step()
        raise AssertionError(f"still not so after {seconds} simulated seconds")

    def play(self, throws, *places):
        """So many more throws at each of these tables, or at all."""
        places = places or self.hall.tables
        for place in places:
            guests = place.guests or self.hall.seat_guests(place, 0)
            guests.most_throws = guests.throws + throws
        self.until(lambda: all(place.guests.done for place in places), 60 + 20 * throws)
        self.run(1)
        for _ in range(30):  # time for a first handshake, if the log is to be had at all
            if not self.logger or all(map(self.in_step, places)):
                break
            self.step()

    def settle(self, *places):
        """Until the log has all that these tables (or all) hold, and they have all its orders."""
        for _ in range(2):
            self.until(lambda: all(map(self.in_step, places or self.hall.tables)))
            self.run(2)
        self.until(lambda: all(map(self.in_step, places or self.hall.tables)))

    def in_step(self, place):
        station = self.station(place)
        if not (station and station.ledger and station.caller(self.hall.steady())):
            return False
        table = place.unit.app
        return (
            station.ledger.stored == table.recorder.journal.head and not self.health(place).pending
        )

    def name_of(self, place):
        recorder = place.unit.app and recorder_of(place)
        return recorder and f"{place.unit.chip_id.hex():0<16}-{recorder.journal.id:08x}"

    def station(self, place):
        return self.logger.stations.get(self.name_of(place))

    def journal(self, place):
        return self.station(place).ledger.id

    def health(self, place):
        name = self.station(place).name
        return next(unit for unit in examine(self.logger).units if unit.name == name)

    @property
    def notices(self):
        return " ".join(examine(self.logger).notices)

    def throws(self, set_aside=""):
        """Rows of `actions`, with their table, that count; or that are set aside for a reason."""
        return self.event.db.execute(
            """SELECT actions.*, table_number FROM actions JOIN plays ON plays.id = actions.game
               WHERE faces IS NOT NULL AND set_aside = ? ORDER BY actions.id""",
            (set_aside,),
        ).fetchall()

    @property
    def faults(self):
        return verify(self.event).faults
