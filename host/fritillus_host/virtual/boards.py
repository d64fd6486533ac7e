"""Facts about the boards, from CircuitPython's source. docs/platform.md says where."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fritillus.board.profiles import CORES3, CORES3_SE, PICO, PICO2, PICO2_W, XIAO


@dataclass(frozen=True)
class Board:
    id: str
    name: str
    esp32: bool  # otherwise an RP2
    gpios: Mapping[str, int]  # by name in the `board` module
    uid_bytes: int
    heap_bytes: int
    nvm_bytes: int
    usb_buffer_bytes: int
    usb_in_endpoints: int
    circuitpython: tuple[int, int, int] = (10, 2, 1)
    lacks: tuple[str, ...] = ()  # built-in modules
    battery: int | None = None  # its charge when new, in percent


EXPANDER_GPIO = 21  # a CoreS3's, which carries the touch chip's interrupt
CAMERA_DATA_GPIOS = (15, 17, 18, 16, 14, 12, 11, 48)
CAMERA_GPIOS = {
    "CAM_XCLK": 10,
    "CAM_PCLK": 13,
    "CAM_VSYNC": 38,
    "CAM_HREF": 47,
    "CAM_SCL": 39,
    "CAM_SDA": 40,
}

# Those that hardware/ shows how to build.
BOARDS = {
    "xiao": Board(
        id=XIAO,
        name="Seeed Xiao ESP32-S3 Sense with ESP32S3",
        esp32=True,
        gpios={f"D{n}": gpio for n, gpio in enumerate((1, 2, 3, 4, 5, 6, 43, 44, 7, 8, 9))}
        | CAMERA_GPIOS,
        uid_bytes=6,
        heap_bytes=8_000_000,
        nvm_bytes=8192,
        usb_buffer_bytes=1024,
        usb_in_endpoints=5,
    ),
    "pico2": Board(
        id=PICO2,
        name="Raspberry Pi Pico 2 with rp2350a",
        esp32=False,
        gpios={f"GP{gpio}": gpio for gpio in range(29)},
        uid_bytes=8,
        heap_bytes=433_000,
        nvm_bytes=4096,
        usb_buffer_bytes=256,
        usb_in_endpoints=8,
    ),
}

_CORE = replace(
    BOARDS["xiao"],
    gpios={f"D{gpio}": gpio for gpio in (1, 2, 5, 6, 7, 8, 9, 17, 18, 43, 44)}
    | {"SCL": 11, "SDA": 12, "I2S_BIT_CLOCK": 34, "I2S_WORD_SELECT": 33, "I2S_DATA_OUT": 13}
    | {"I2C_INTERRUPT": EXPANDER_GPIO},
    circuitpython=(10, 3, 0),
)

BY_ID = {
    board.id: board
    for board in (
        replace(_CORE, id=CORES3_SE, name="M5Stack CoreS3 SE with ESP32S3"),
        replace(_CORE, id=CORES3, name="M5Stack CoreS3 with ESP32S3", battery=80),
        *BOARDS.values(),
        replace(BOARDS["pico2"], id=PICO, name="Raspberry Pi Pico with rp2040", heap_bytes=155_000),
        replace(BOARDS["pico2"], id=PICO2_W, name="Raspberry Pi Pico 2 W with rp2350a"),
    )
}
