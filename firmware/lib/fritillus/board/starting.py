"""The word STARTING, on either screen. Like the splash, it is compiled in the dark."""

import gc
from binascii import unhexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.board.lcd import Lcd
    from fritillus.board.screen import Screen

# STARTING in the OLED's tall letters: the columns of the upper page, and then of the lower.
_WORD = unhexlify(
    "3c7ee7c3830706000303ffff030300f8fe070307fef800ffff8383c7fe7c000303ffff03030003ffff0300fffffef080"
    "ffff00fcfe078383878660e0c0c1e37f3e000000ffff000000ffff030303ffff00ffff01031ffce0000000ffff000000"
    "c0ffffc000ffff010f7fffff003f7fe0c1c1ff7f"
)
_COLUMNS = len(_WORD) // 2
_NIGHT, _GOLD = b"\x10\x61", b"\xf6\x2a"
_DOT_PX = 4


def on_oled() -> "Screen":
    from fritillus.board.bus import Fuse
    from fritillus.board.clock import Clock
    from fritillus.board.screen import Screen

    margin = bytes((128 - _COLUMNS) // 2)
    pages = [margin + _WORD[at : at + _COLUMNS] + margin for at in (0, _COLUMNS)]
    return Screen(Fuse(Clock()), bytes(384) + b"".join(pages) + bytes(384))


def in_colour() -> "Lcd":
    from fritillus.board.lcd import Lcd

    lcd = Lcd()
    for top in range(0, 240, 16):
        lcd.stripe(top, top + 16, _NIGHT * 320)
    dots, margin = (_NIGHT * _DOT_PX, _GOLD * _DOT_PX), _NIGHT * (160 - _DOT_PX * _COLUMNS // 2)
    for row in range(16):
        columns, top = _WORD[row // 8 * _COLUMNS :][:_COLUMNS], 120 + _DOT_PX * (row - 8)
        word = b"".join([dots[column >> row % 8 & 1] for column in columns])
        lcd.stripe(top, top + _DOT_PX, margin + word + margin)
    gc.collect()  # or modules would settle beyond this garbage, and each collection sweep that far
    return lcd
