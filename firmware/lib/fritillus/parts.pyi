"""What portable code asks of a unit. `fritillus.board` supplies it; only mypy reads this file."""

from array import array
from typing import Protocol

from fritillus.play.setup import Setup
from fritillus.ui.view import View

class Controls(Protocol):
    def poll(self) -> list[tuple[str, int, int]]:
        """Events since the last call, oldest first, as (control, value, when in `now_ms`).

        "button" and "knob" carry 1 for down and 0 for up; "turn" carries detents, clockwise
        positive.
        """

class Ring(Protocol):
    lights: int  # 8 to 60
    def show(self, frame: bytes | bytearray) -> None:
        """Three bytes a light: red, green, blue. Light 0 faces seat I; then clockwise."""

class Screen(Protocol):
    def show(self, frame: bytes | bytearray) -> bool:
        """Send 8 pages of 128 column bytes, low bit on top. False if the screen is not there."""

class Lcd(Protocol):
    """A colour screen of 320 x 240. Nothing that is drawn is seen until its rows are sent.

    A colour is RGB565 with its two bytes changed round, as the screen takes them.
    """

    def art(self, offset: int, count: int) -> bytes:
        """A part of colour/art.bin."""
    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None: ...
    def stamp(self, pixels: array[int], left: int, top: int, right: int, bottom: int) -> None:
        """A colour for each pixel, where 0 is clear."""
    def send(self, top: int, bottom: int) -> None: ...
    def flash(self, top: int, bottom: int) -> None:
        """Turn a few rows white, until they are next sent."""

class Touch(Protocol):
    @property
    def works(self) -> bool: ...
    def points(self, now_ms: int) -> list[tuple[int, int]] | None:
        """The first touch, once for each. None if it is too soon to ask, or no answer came.

        A tap that came and went since the last call is given now: off the screen, if its place
        is not known.
        """

class Power(Protocol):
    battery: int | None  # percent, if there is one
    plugged: bool
    def light(self, percent: int) -> None:
        """Set the screen's backlight."""

class Face(Protocol):
    """Draws views, and knows what the controls would choose in them."""

    behind: bool  # there is work to do before the screen is up to date
    shown_seq: int  # of the stored action whose verdict is on the screen, or 0
    wake_ms: int
    def follow(self, setup: Setup) -> None: ...
    def show(self, view: View, now_ms: int) -> bool:
        """False if it is the view that it has, with a new warning."""
    def stop(self) -> None:
        """A choice is being played: give up the frame under way."""
    def poll(self, now_ms: int) -> list[tuple[str, int, int]]:
        """Its own controls' events, as `Controls` gives them; "key" is a tap on one of its keys."""
    def heed(self, control: str, value: int) -> str:
        """The choice that this makes, or ""."""
    def wake(self, now_ms: int, held_ms: int) -> str: ...
    def paint(self, now_ms: int) -> bool:
        """Do one short stage; True if it was the last of a frame."""
    def troubles(self) -> list[str]:
        """Which of "screen" and "battery" the desk should hear of. Asked once a second."""

class Piezo(Protocol):
    def tone(self, hertz: int) -> None:
        """Sound until the next call; 0 is silence."""

class Camera(Protocol):
    name: str  # the sensor's, once it has answered
    width: int
    height: int
    settled: bool  # whether the last frame's exposure was fit for reading
    def take(self, close_up: bool = False) -> bytes | None:
        """A fresh grey frame, a byte a pixel, that the caller may keep. None if none came.

        A close-up is the middle 480 x 480, at twice the detail. A take lasts up to 0.4 s, and
        0.75 s more if it starts the sensor or changes kind.
        """
    def check(self, now_ms: int) -> None:
        """Call it now and then, so that an idle sensor is rested."""

class Flash(Protocol):
    """The journal's file, which is never flushed, closed or resized."""

    size: int
    def read(self, offset: int, count: int) -> bytes: ...
    def write(self, offset: int, sectors: bytes | bytearray) -> None:
        """Write whole, aligned 512-byte sectors and sync them."""

class Cable(Protocol):
    """The USB data port. Nothing here ever waits."""

    @property
    def connected(self) -> bool: ...
    def read(self, most: int) -> bytes: ...
    def write(self, data: bytes) -> int:
        """How many bytes the port took."""

class Radio(Protocol):
    """ESP-NOW. It manages its own peers, rides out the driver's faults, and never raises."""

    channel: int
    def tune(self, channel: int) -> None: ...
    def survey(self) -> list[int]:
        """The channel of each loud Wi-Fi network. It takes two seconds."""
    def receive(self) -> tuple[bytes, bytes] | None:
        """(sender's address, packet)"""
    def send(self, address: bytes, packet: bytes) -> bool:
        """Hand over up to 250 bytes; six 0xFF bytes address everyone. False if busy or failed."""

class Chip(Protocol):
    """All that a table needs if it has no face of its own."""

    chip_id: bytes
    board: str  # CircuitPython's board id
    reset_cause: str  # in a few words: "power on", "watchdog", "brownout", "crash: ..."
    flash: Flash | None  # None outside play mode, or where there is no journal
    cable: Cable | None
    radio: Radio | None
    def camera(self) -> Camera | None:
        """None on a board that has no place for one."""
    def vitals(self) -> dict[str, int | str]:
        """Whichever it knows of those in the doctor's `VITALS`."""
    def now_ms(self) -> int:
        """Milliseconds since this start. It never wraps."""
    def random(self, count: int) -> bytes: ...
    def setting(self, name: str) -> str | None:
        """A value from settings.toml."""

class Front(Protocol):
    """What guests see, hear and touch."""

    led_budget_ma: int
    controls: Controls
    ring: Ring
    piezo: Piezo
    absent: list[str]  # the parts that this unit was made without
    def face(self) -> Face:
        """Called once."""
    def now_ms(self) -> int: ...

class Unit(Chip, Front, Protocol):
    complaints: list[tuple[str, str]]  # settings of pins and lights that make no sense
