"""Everything that a hall must survive.

A table: a power cut inside a flash step, and another while it mends; a flat battery; a brownout;
safe mode; an exception; a hang; death, or a place out of reach, for long enough to be replaced.
A cable: pulled; bytes changed, dropped, repeated or added. The
radio: loss, repeats and reordering throughout; outages; the read bug; a bridge without power. The
logger: killed between steps or just before a commit; a full disk; a clock that jumps.

A fault is counted when it strikes, not when it is set up.
"""

from collections import Counter
from contextlib import contextmanager


class Killed(BaseException):
    """`kill -9`: no handler of the logger's gets to run."""


class NoisyPort:
    """Spoils the next bytes that pass, either way, for each time that it is asked to."""

    def __init__(self, port, rng, struck):
        self.name, self.due = port.name, []
        self._port, self._rng, self._struck = port, rng, struck

    def read(self, most):
        return self._spoil(self._port.read(most))

    def write(self, data):
        self._port.write(self._spoil(data))

    def _spoil(self, data):
        if not (data and self.due):
            return data
        how, rng = self.due.pop(), self._rng
        self._struck[f"bytes {how}"] += 1
        start = rng.randrange(len(data))
        end = rng.randint(start + 1, len(data))
        return {
            "changed": data[:start]
            + bytes([data[start] ^ rng.randint(1, 255)])
            + data[start + 1 :],
            "dropped": data[:start] + data[end:],
            "repeated": data[:end] + data[start:] + data,
            "added": data[:start] + rng.randbytes(rng.randint(1, 2000)) + data[start:],
        }[how]


class Faults:
    def __init__(self, ball, rng):
        self.struck = Counter()
        self.on_logger_start = lambda: None
        self.idle = []  # spares, at which a fault would prove little
        self._ball, self._rng = ball, rng
        self._repairs = []
        self._off = set()
        self._kill_at_commit = False
        ball.air.loss, ball.air.repeats, ball.air.reordering = 0.1, 0.05, 0.05
        ball.ports = {name: NoisyPort(port, rng, self.struck) for name, port in ball.ports.items()}
        self._start_logger()

    def step(self):
        ball = self._ball
        for repair in [repair for repair in self._repairs if repair[0] <= ball.hall.now_ms]:
            self._repairs.remove(repair)
            repair[1]()
        try:
            ball.step()
        except Killed:
            self.struck["logger killed before a commit"] += 1
            self._kill()
        for index, place in enumerate(ball.hall.tables):
            if not place.unit.powered and index not in self._off:
                self.struck["power cut in a flash step"] += 1
                self._restart_later(index)

    def strike(self):
        rng, hall = self._rng, self._ball.hall
        index = rng.choice(
            [at for at, one in enumerate(hall.tables) if one not in self.idle] or [0]
        )
        draw = rng.random()
        if draw < 0.45:
            self._strike_table(index)
        elif draw < 0.8:
            self._strike_cable(hall.tables[index].unit.cable)
        elif draw < 0.9:
            self._strike_radio(rng.choice(hall.bridges + hall.tables).unit)
        elif self._ball.logger:
            self._strike_logger()

    def take_away(self, place, ms):
        """It dies, or plays on where the laptop cannot hear it."""
        unit, air, index = place.unit, self._ball.air, self._ball.hall.tables.index(place)
        bridge, plugged = self._ball.hall.bridges[0].unit.address, unit.cable.plugged
        dies = unit.powered and self._rng.random() < 0.5
        self.struck["table: dead" if dies else "table: out of reach"] += 1
        unit.cable.unplug()
        air.separate(unit.address, bridge)
        if dies:
            unit.power_off()
            self._off.add(index)

        def bring_back():
            air.reunite(unit.address, bridge)
            if plugged:
                unit.cable.plug()
            if dies:
                self._restart_later(index)

        self._repairs.append((self._ball.hall.now_ms + ms, bring_back))

    def calm(self, step):
        """No more faults, and those under way run their course."""
        for _ in range(2):
            self._kill_at_commit = False
            for place in self._ball.hall.tables:
                place.unit.flash.cancel_cut()
            while self._repairs:
                step()

    def _strike_table(self, index):
        unit, rng = self._ball.hall.tables[index].unit, self._rng
        if unit.app is None:
            return
        how = rng.choice(["cut"] * 12 + ["power_off", "brownout", "safe_mode", "crash", "hang"])
        if how == "cut":
            unit.cut_power_at(rng.randint(1, 5))
            return
        self.struck[f"table: {how.replace('_', ' ')}"] += 1
        if how == "safe_mode":  # a hand that stayed on through the restart would keep it there
            unit.button(False)
            unit.knob(False)
            unit.touch()
        getattr(unit, how)()
        if how == "power_off":
            self._restart_later(index)

    def _restart_later(self, index):
        unit = self._ball.hall.tables[index].unit

        def restart():
            self._off.discard(index)
            if self._rng.random() < 0.2:
                unit.cut_power_at(self._rng.randint(1, 9))
            unit.power_on()

        self._off.add(index)
        self._later(restart, 1500)

    def _strike_cable(self, cable):
        rng = self._rng
        if cable.plugged and rng.random() < 0.2:
            self.struck["cable pulled"] += 1
            cable.unplug()
            self._later(cable.plug, 20_000)
        else:
            port = rng.choice(list(self._ball.ports.values()))
            port.due.append(rng.choice(["changed", "dropped", "repeated", "added"]))

    def _strike_radio(self, unit):
        air, draw = self._ball.air, self._rng.random()
        if draw < 0.3 and not air.down:
            self.struck["radio outage"] += 1
            air.down = True
            self._later(lambda: setattr(air, "down", False), 20_000)
        elif draw < 0.5:
            self.struck["bridge restarted"] += 1
            self._ball.hall.bridges[0].unit.power_on()
        elif unit.hardware.espnow is not None:
            self.struck["radio read bug"] += 1
            unit.garble_radio()

    def _strike_logger(self):
        event, draw = self._ball.event, self._rng.random()
        if draw < 0.5:
            self._kill_at_commit = True
        elif draw < 0.7:
            self.struck["logger killed"] += 1
            self._kill()
        elif draw < 0.85:
            self.struck["disk full"] += 1
            event.db.execute(f"PRAGMA max_page_count = {event.scalar('PRAGMA page_count')}")
            self._later(self._free_disk, 30_000)
        else:
            self.struck["laptop's clock jumped"] += 1
            self._ball.hall.began_at += self._rng.choice([-3600, 3600])

    def _free_disk(self):
        if self._ball.logger:
            self._ball.event.db.execute("PRAGMA max_page_count = 1000000")

    def _kill(self):
        self._kill_at_commit = False
        self._ball.stop_logger()
        self._later(self._start_logger, 5000)

    def _start_logger(self):
        self._ball.start_logger()
        event = self._ball.event
        writing = event.writing

        @contextmanager
        def mortal():
            outermost = not event.db.in_transaction
            records = outermost and event.scalar("SELECT sum(stored) FROM journals")
            with writing():
                yield
                doomed = outermost and self._kill_at_commit
                if doomed and records != event.scalar("SELECT sum(stored) FROM journals"):
                    raise Killed

        event.writing = mortal
        self.on_logger_start()

    def _later(self, repair, most_ms):
        self._repairs.append((self._ball.hall.now_ms + self._rng.randint(200, most_ms), repair))
