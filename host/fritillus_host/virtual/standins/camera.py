"""espcamera, looking at whatever the unit's feed gives."""

import enum
from collections.abc import Sequence
from types import SimpleNamespace
from typing import NamedTuple

from fritillus_host.virtual.boards import CAMERA_DATA_GPIOS, CAMERA_GPIOS
from fritillus_host.virtual.hardware import Hardware
from fritillus_host.virtual.standins.i2c import I2C
from fritillus_host.virtual.standins.pins import Pin, PinUser
from fritillus_host.virtual.standins.wireless import IDFError

PixelFormat = enum.Enum("PixelFormat", "GRAYSCALE")
GrabMode = enum.Enum("GrabMode", "WHEN_EMPTY")

# An invented climb to the right brightness, a step for each frame that the sensor makes.
_FIRST_EXPOSURES = (0.3, 0.3, 0.3, 0.3, 0.3, 0.4, 0.55, 0.7, 0.85)
_CLOCKS = [CAMERA_GPIOS[name] for name in ("CAM_PCLK", "CAM_VSYNC", "CAM_HREF", "CAM_XCLK")]


class FrameSize(enum.Enum):
    QVGA = (320, 240)
    VGA = (640, 480)


class Sensor(NamedTuple):
    """From the delays, PLL settings and frame totals in esp32-camera's sensors/, at 20 MHz."""

    start_ms: int
    small_frame_ms: int
    large_frame_ms: int


SENSORS = {
    "OV2640": Sensor(200, 40, 160),  # its totals are not in the driver: estimated
    "OV3660": Sensor(350, 90, 180),
    "OV5640": Sensor(750, 127, 203),
}
_KINDS = (PixelFormat, FrameSize, GrabMode)


class Camera(PinUser):
    __slots__ = ("_bitmap", "_frame_us", "_started_us", "height", "sensor_name", "width")

    def __init__(
        self,
        *,
        data_pins: Sequence[Pin],
        pixel_clock_pin: Pin,
        vsync_pin: Pin,
        href_pin: Pin,
        i2c: I2C,
        external_clock_pin: Pin,
        pixel_format: PixelFormat,
        frame_size: FrameSize,
        framebuffer_count: int = 1,
        grab_mode: GrabMode = GrabMode.WHEN_EMPTY,
    ) -> None:
        if (type(pixel_format), type(frame_size), type(grab_mode)) != _KINDS:
            raise TypeError("pixel_format, frame_size and grab_mode must be of their own types")
        if framebuffer_count not in (1, 2):
            raise ValueError("framebuffer_count must be 1-2")
        super().__init__(*data_pins, pixel_clock_pin, vsync_pin, href_pin, external_clock_pin)
        wired = self._gpios == [*CAMERA_DATA_GPIOS, *_CLOCKS] and not i2c._to_screen
        if self._hardware.camera is None or not wired:
            raise IDFError("Requested resource not found")  # and, as on a board, keeps the pins
        self.width, self.height = frame_size.value
        self.sensor_name, clock = self._hardware.sensor, self._hardware.clock
        start_ms, small_ms, large_ms = SENSORS[self.sensor_name]
        clock.spend(start_ms * 1000)
        self._started_us = clock.now_us
        self._frame_us = 1000 * (small_ms if frame_size is FrameSize.QVGA else large_ms)
        self._bitmap = memoryview(b"")

    def take(self, timeout: float = 0.25, /) -> memoryview | None:
        """With its one buffer back, the driver waits for a frame to begin, and then for its end."""
        from PIL import Image  # slow to load, and most units never take a picture

        self._check()
        self._bitmap.release()
        feed, clock = self._hardware.camera, self._hardware.clock
        scene = feed() if feed else None
        number = (clock.now_us - self._started_us) // self._frame_us + 1
        wait_us = self._started_us + (number + 1) * self._frame_us - clock.now_us
        timeout_us = int(timeout * 1_000_000)
        if scene is None or wait_us > timeout_us:
            # It resets its DMA, which spoils the frame, and waits again.
            clock.spend(2 * timeout_us)
            return None
        clock.spend(wait_us)
        image = Image.fromarray(scene).convert("L").resize((self.width, self.height))
        if number < len(_FIRST_EXPOSURES):
            image = image.point([int(level * _FIRST_EXPOSURES[number]) for level in range(256)])
        self._bitmap = memoryview(image.tobytes())
        return self._bitmap


def espcamera(_: Hardware) -> SimpleNamespace:
    return SimpleNamespace(
        Camera=Camera, FrameSize=FrameSize, GrabMode=GrabMode, PixelFormat=PixelFormat
    )
