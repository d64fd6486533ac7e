"""The chips on a CoreS3's own I2C bus: touch, its interrupt, power and the speaker's amplifier.

CircuitPython's board.c has powered them and ended their resets. The registers are those that
M5Stack's own drivers use: M5Unified's AXP2101_Class and speaker set-up, and M5GFX's touch and
backlight.
"""

import audiobusio
import board
import countio
import digitalio
import synthio
from adafruit_bus_device.i2c_device import I2CDevice

from fritillus.board.bus import Fuse

POLL_MS = 8  # asked without a pause, the touch chip has brought an ESP32-S3 down
_MOST_MISSES = 20
_SHORTEST_TAP_MS = 30

_POWER_CHIP, _AMPLIFIER, _TOUCH_CHIP, _EXPANDER = 0x34, 0x36, 0x38, 0x58
_POINTS = b"\x02"  # how many there are, and then 12 bits each for the first one's x and y
_LIFTED = 1  # in the two bits above x
_NOWHERE = (0xFFF, 0xFFF)
_WORKING_MODE, _FIRMWARE, _VENDOR = b"\x00\x00", b"\xa6", b"\xa8"
_PORT_0, _PORT_1 = b"\x00", b"\x01"  # reading one ends its interrupt
_ONLY_TOUCH_INTERRUPTS = (b"\x06\xff", b"\x07\xfb")
_STATUS, _BACKLIGHT, _CHARGE = 0x00, 0x99, 0xA4
_ON_USB, _HAS_BATTERY = 0x20, 0x08
_DIMMEST, _BRIGHTEST = 21, 28  # the backlight's supply: 2.6 V to 3.3 V

_SAMPLE_RATE = 48_000
_LOUDNESS = 0.35  # of a square wave, which a one-watt speaker need not give in full
_AMPLIFIER_SET_UP = (
    b"\x61\x06\x73",  # no boost
    b"\x04\x40\x40",  # powered, and listening to I2S
    b"\x05\x00\x08",  # not muted
    b"\x06\x14\xc8",  # 48 kHz, two channels of 16 bits
    b"\x0c\x00\x64",  # full volume
)


class Touch:
    """The chip tells only of this moment, and an import or a collection can outlast a tap.

    So the processor counts the chip's interrupts, which it can do while Python is busy.
    """

    def __init__(self, fuse: Fuse) -> None:
        self.firmware = b""  # its version and its vendor, once it has said
        self._fuse = fuse
        self._chip = I2CDevice(board.I2C(), _TOUCH_CHIP, False)
        self._expander = I2CDevice(board.I2C(), _EXPANDER, False)
        self._interrupts = countio.Counter(board.I2C_INTERRUPT, pull=digitalio.Pull.UP)
        self._answered: int | None = None  # so many interrupts, once only a touch can cause one
        self._points: list[tuple[int, int]] = []
        self._unseen: list[tuple[int, int]] = []  # where it was touched between the last two reads
        self._due_ms = self._misses = self._read_ms = self._felt_ms = 0
        self._awake = False

    @property
    def works(self) -> bool:
        return self._misses < _MOST_MISSES

    def check(self) -> None:
        if self._answered is None:
            self._fuse.attempt(self._listen)
        if not self.firmware:
            self._fuse.attempt(self._ask_firmware)

    def points(self, now_ms: int) -> list[tuple[int, int]] | None:
        if now_ms < self._due_ms:
            return None
        self._due_ms = now_ms + (POLL_MS if self.works else 1000)
        if not self._fuse.attempt(self._read):
            self._misses += 1
            return None
        # A finger that leaves interrupts too, so the screen must have been seen clear for a while.
        deaf_ms, clear_ms = now_ms - self._read_ms, self._read_ms - self._felt_ms
        points = self._points
        if self._unseen and not points and min(deaf_ms, clear_ms) >= _SHORTEST_TAP_MS:
            points = self._unseen
        if points:
            self._felt_ms = now_ms
        self._misses, self._read_ms = 0, now_ms
        return points

    def _read(self) -> None:
        interrupts = self._interrupts.count
        count, x_high, x_low, y_high, y_low = _send(self._chip, _POINTS, 5)
        if count == 0xFF and not self._awake:  # some give all ones until they are first touched
            count = 0
        elif count > 2:
            raise ValueError("the chip tracks two points at most")
        else:
            self._awake = True
        place = (x_high & 15) << 8 | x_low, (y_high & 15) << 8 | y_low
        self._points, self._unseen = [place] * count, []
        if self._answered not in (None, interrupts):
            _send(self._expander, _PORT_1, 1)
            self._answered = interrupts
            self._unseen = [place if x_high >> 6 == _LIFTED else _NOWHERE]

    def _listen(self) -> None:
        for message in _ONLY_TOUCH_INTERRUPTS:
            _send(self._expander, message)
        interrupts = self._interrupts.count
        for port in (_PORT_0, _PORT_1):
            _send(self._expander, port, 1)
        self._answered = interrupts

    def _ask_firmware(self) -> None:
        _send(self._chip, _WORKING_MODE)
        firmware = bytes(_send(self._chip, _FIRMWARE, 1) + _send(self._chip, _VENDOR, 1))
        if firmware[0] != 0xFF and 0 < firmware[1] < 0xFF:
            self.firmware = firmware


class Power:
    def __init__(self, fuse: Fuse) -> None:
        self.battery: int | None = None
        self.plugged = True
        self._fuse = fuse
        self._chip = I2CDevice(board.I2C(), _POWER_CHIP, False)
        self._wanted = self._level = 0

    def light(self, percent: int) -> None:
        self._wanted = _DIMMEST + (_BRIGHTEST - _DIMMEST) * (percent - 10) // 90
        if self._wanted != self._level:
            self._fuse.attempt(self._set_level)

    def check(self) -> None:
        self._fuse.attempt(self._read_battery)
        if self._wanted != self._level:
            self._fuse.attempt(self._set_level)

    def _set_level(self) -> None:
        _send(self._chip, bytes((_BACKLIGHT, self._wanted)))
        self._level = self._wanted

    def _read_battery(self) -> None:
        status = self._read(_STATUS)
        self.plugged = bool(status & _ON_USB)
        self.battery = min(100, self._read(_CHARGE)) if status & _HAS_BATTERY else None

    def _read(self, register: int) -> int:
        return _send(self._chip, bytes((register,)), 1)[0]


class Speaker:
    """The synthesiser never stops, since the amplifier takes its clock from the samples."""

    def __init__(self, fuse: Fuse) -> None:
        self._fuse = fuse
        self._chip = I2CDevice(board.I2C(), _AMPLIFIER, False)
        # The tail lets a note be heard even if it is over within one of the 21 ms buffers.
        envelope = synthio.Envelope(attack_time=0.001, release_time=0.03, sustain_level=1.0)
        self._synthesiser = synthio.Synthesizer(sample_rate=_SAMPLE_RATE, envelope=envelope)
        self._out = audiobusio.I2SOut(
            board.I2S_BIT_CLOCK, board.I2S_WORD_SELECT, board.I2S_DATA_OUT
        )
        self._out.play(self._synthesiser)  # type: ignore[arg-type]  # the stubs leave it out
        self._hertz = 0
        self._ready = False
        self.check()

    def tone(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._synthesiser.release_all()
            if hertz:
                self._synthesiser.press(synthio.Note(frequency=hertz, amplitude=_LOUDNESS))

    def check(self) -> None:
        self._ready = self._ready or self._fuse.attempt(self._set_up)

    def _set_up(self) -> None:
        for message in _AMPLIFIER_SET_UP:
            _send(self._chip, message)


def _send(chip: I2CDevice, message: bytes, answer_bytes: int = 0) -> bytearray:
    answer = bytearray(answer_bytes)
    with chip:  # type: ignore[call-arg]  # the stubs' __exit__ takes no arguments
        if answer:
            chip.write_then_readinto(message, answer)
        else:
            chip.write(message)
    return answer
