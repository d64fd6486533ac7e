"""The chips on a CoreS3's own I2C bus, and its screen's, as board.c leaves them.

Only the registers that the firmware has reason to use are modelled, after M5Stack's and
Espressif's drivers. Any other is a `Misuse`: a stray write can switch the board off.
"""

import errno

from fritillus_host.virtual.clock import UnitClock
from fritillus_host.virtual.halts import Misuse

_FASTEST_POLL_US = 5000


class ScreenChip:
    """An ILI9342C or E. Both are set up as a C, which the E ignores."""

    _UNLOCK, _EITHER = 0xDD, (0x21, 0x36, 0x3A)
    _LENGTHS = dict.fromkeys(b"\xdd\xd5\xb1\xc8\xc9\xca\xcb", 1) | {0xB7: 4, 0xE4: 15, 0xE5: 15}

    def __init__(self) -> None:
        self.name = "ILI9342E"
        self.restart()

    def restart(self) -> None:
        self._given: set[int] = set()

    @property
    def set_up(self) -> bool:
        return self.name == "ILI9342C" or self._given == set(self._LENGTHS)

    def command(self, command: int, data: bytes) -> None:
        if command in self._EITHER:
            return
        if self.name == "ILI9342C" or self._LENGTHS.get(command) != len(data):
            raise Misuse(f"that is no part of an {self.name}'s set-up")
        if self._given or command == self._UNLOCK:
            self._given.add(command)


class Expander:
    """An AW9523B. When an input changes, its interrupt stays low until that port is read."""

    ADDRESS = 0x58
    TOUCH, CARD_SLOT = (1, 0x04), (0, 0x10)  # a port, and a bit of it
    _MASKS = (0x06, 0x07)

    def __init__(self) -> None:
        self.interrupts = 0
        self.restart()

    def restart(self) -> None:
        self._register, self._masks, self._pending = 0, [0, 0], {0, 1}

    def change(self, port: int, bit: int) -> None:
        if not self._masks[port] & bit:
            self.interrupts += not self._pending
            self._pending.add(port)

    def write(self, message: bytes) -> None:
        self._register = message[0]
        if len(message) == 2 and message[0] in self._MASKS:
            self._masks[self._MASKS.index(message[0])] = message[1]
        elif message not in (b"\0", b"\1"):
            raise Misuse("the expander's other registers reset the chips and switch the power")

    def read(self, count: int) -> bytes:
        self._pending.discard(self._register)
        return bytes(count)


class TouchChip:
    """An FT6336U, of the sort that gives all ones for its points until it is first touched."""

    ADDRESS = 0x38
    _COUNT, _FIRMWARE, _VENDOR = 0x02, 0xA6, 0xA8

    def __init__(self, clock: UnitClock, screen: ScreenChip, expander: Expander) -> None:
        self.points: list[tuple[int, int]] = []
        self.failing_reads = 0  # so many more will fail
        self.garbled_reads = 0  # so many more will give all ones
        self.tapping = False  # a finger comes and goes, four times a second
        self.keeps_place = True  # of a finger that has left
        self._clock, self._screen, self._expander = clock, screen, expander
        self.restart()

    def restart(self) -> None:
        self._register = 0
        self._polled_us = -_FASTEST_POLL_US
        self._last = self.points[:1]

    def touch(self, points: list[tuple[int, int]]) -> None:
        if bool(points) != bool(self.points):
            self._expander.change(*Expander.TOUCH)
        self.points, self._last = points, points[:1] or self._last

    def write(self, message: bytes) -> None:
        if message not in (b"\0\0", b"\x02", b"\xa6", b"\xa8"):
            raise Misuse("only the touch chip's working mode, points and identity are modelled")
        self._register = message[0]

    def read(self, count: int) -> bytes:
        now_us = self._clock.now_us
        if self._register == self._COUNT:
            if now_us - self._polled_us < _FASTEST_POLL_US:
                raise Misuse("polling the touch chip in a tight loop has hard-faulted an ESP32-S3")
            self._polled_us = now_us
        if self.failing_reads:
            self.failing_reads -= 1
            raise OSError(errno.EIO, "Input/output error")
        if self.garbled_reads:
            self.garbled_reads -= 1
            return b"\xff" * count
        if self._register == self._FIRMWARE:
            return b"\x12" if self._screen.name == "ILI9342E" else b"\x10"
        if self._register == self._VENDOR:
            return b"\x11"
        if self.tapping:
            self.touch([(160, 120)] * (now_us // 125_000 % 2))
        data = bytes((len(self.points[:2]),)) if self._last else b""
        if self.points or (self._last and self.keeps_place):
            x, y = self._last[0]
            data += ((0x8000 if self.points else 0x4000) | x).to_bytes(2) + y.to_bytes(2)
        return data.ljust(count, b"\xff")[:count]


class PowerChip:
    """An AXP2101."""

    ADDRESS = 0x34
    _STATUS, _BACKLIGHT, _CHARGE = 0x00, 0x99, 0xA4

    def __init__(self, battery: int | None) -> None:
        self.battery = battery  # percent
        self.on_usb = True
        self._register = 0
        self.restart()

    def restart(self) -> None:
        self.backlight_mv = 2900

    def write(self, message: bytes) -> None:
        self._register = message[0]
        if message[1:]:
            if self._register != self._BACKLIGHT or len(message) > 2:
                raise Misuse("of the power chip's registers, only the backlight's is safe to write")
            self.backlight_mv = 500 + 100 * message[1]
            if not 2500 <= self.backlight_mv <= 3300:
                raise Misuse("the backlight takes 2.5 V to 3.3 V")

    def read(self, count: int) -> bytes:
        registers = {
            self._STATUS: 0x20 * self.on_usb | 0x08 * (self.battery is not None),
            self._CHARGE: self.battery or 0,
        }
        if count != 1 or self._register not in registers:
            raise Misuse("only the power chip's status and charge are modelled")
        return bytes((registers[self._register],))


class Amplifier:
    """An AW88298. board.c ends its reset, and leaves it powered down and muted."""

    ADDRESS = 0x36
    _SYSTEM, _MUTE, _I2S, _VOLUME, _BOOST = 0x04, 0x05, 0x06, 0x0C, 0x61
    _RATES = (8000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000)

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._registers = {self._SYSTEM: 0x4003, self._MUTE: 0x0018, self._I2S: 0x14E8}

    def write(self, message: bytes) -> None:
        if len(message) != 3 or message[0] not in (*self._registers, self._VOLUME, self._BOOST):
            raise Misuse("the amplifier is set up by five registers of 16 bits")
        self._registers[message[0]] = int.from_bytes(message[1:])

    def read(self, count: int) -> bytes:
        raise Misuse("reading the amplifier is not modelled")

    def plays(self, sample_rate: int) -> bool:
        """Whether CircuitPython's two channels of 16 bits, at this rate, would be heard."""
        registers = self._registers
        awake = registers[self._SYSTEM] & 0x43 == 0x40 and not registers[self._MUTE] & 0x10
        in_step = sample_rate in self._RATES and (
            registers[self._I2S] & 0x3F == self._RATES.index(sample_rate)
        )
        return awake and in_step


class Chips:
    def __init__(self, clock: UnitClock, battery: int | None) -> None:
        self.screen, self.expander = ScreenChip(), Expander()
        self.touch = TouchChip(clock, self.screen, self.expander)
        self.power, self.amplifier = PowerChip(battery), Amplifier()
        self._on_bus: tuple[TouchChip | PowerChip | Amplifier | Expander, ...]
        self._on_bus = (self.touch, self.power, self.amplifier, self.expander)

    def at(self, address: int) -> TouchChip | PowerChip | Amplifier | Expander | None:
        return next((chip for chip in self._on_bus if address == chip.ADDRESS), None)

    def restart(self) -> None:
        self.screen.restart()
        for chip in self._on_bus:
            chip.restart()
