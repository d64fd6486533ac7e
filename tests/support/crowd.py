"""Tables with hours of unsent records, which all come within reach of one bridge at once."""

from fritillus.wire import frames, messages
from fritillus_host.virtual.contention import CrowdedAir
from fritillus_host.virtual.radio import Packet, airtime_us
from tests.support.hall import Ball
from tests.support.probes import journal_of
from tests.support.synthetic import Clerk

_BRIDGE_PASS_MS = 5
_TABLE_PASS_MS = 20  # and the logger's


class Crowd(Ball):
    def __init__(self, path, tables, throws):
        super().__init__(path)
        self.air = self.hall.air = CrowdedAir(1)
        for number in range(1, tables + 1):
            clerk = Clerk(number, self.event.id, slots=2 * throws + 200).play(throws)
            unit = self.table(number, cable=False, slots=2 * throws + 200).unit
            unit.power_off()
            unit.flash.poke(4096, bytes(clerk.flash.content[4096:-4096]))
            unit.power_on()
        self.journals = [journal_of(place) for place in self.hall.tables]
        self.run(3)
        self.relay = self.bridge()

    @property
    def needed_s(self):
        """The air that the records take if each full frame goes once, and nothing else does."""
        payload = messages.pack_slots(0, 0, [bytes(64)] * messages.SLOTS_A_FRAME)
        frame = frames.Session(frames.TABLE, bytes(8), b"key", bytes(16)).seal(0, payload)
        count = sum(journal.head for journal in self.journals) / messages.SLOTS_A_FRAME
        return count * airtime_us(Packet(b"sender", b"bridge", frame)) / 1e6

    def catch_up(self):
        """The seconds from the first welcome to the last acknowledgement, and of busy air."""
        self.until(lambda: self.logger.stations)
        began_ms, busy_us = self.hall.now_ms, self.air.busy_us
        self.until(lambda: all(j.released == j.head for j in self.journals), 20 * self.needed_s)
        return (self.hall.now_ms - began_ms) / 1000, (self.air.busy_us - busy_us) / 1e6

    def step(self):
        hall = self.hall
        for _ in range(100 // _BRIDGE_PASS_MS):
            hall.now_ms += _BRIDGE_PASS_MS
            turn, turns = hall.now_ms // _BRIDGE_PASS_MS, _TABLE_PASS_MS // _BRIDGE_PASS_MS
            for place in hall.tables[turn % turns :: turns] + hall.bridges:
                place.unit.step_to(hall.now_ms - place.arrived_ms)
                place.pump()
            self.air.run_to(hall.now_ms)
            if turn % turns == 0:
                self.logger.step()
