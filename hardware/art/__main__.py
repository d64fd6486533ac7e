"""Writes colour/art.bin, as colour/canvas.py describes it.

It is not deflated: a board would take 2.8 s over unpacking it, at every start.
"""

import struct
from pathlib import Path

from PIL import Image

from fritillus import colour
from fritillus.colour.canvas import PLACE, SHAPES
from hardware.art import letters, shapes


def main() -> None:
    index: dict[str, list[str]] = {}
    pixels = bytearray()
    starts: dict[bytes, int] = {}

    def add(font: str, name: str, image: Image.Image, x: int, y: int, advance: int) -> None:
        """`x` and `y` are where in the image the pen stands."""
        levels = image.point(lambda grey: (grey + 50) * 3 // 256 if grey < 206 else 3)
        left, top, right, bottom = levels.getbbox() or (0, 0, 0, 0)
        data = levels.crop((left, top, right, bottom)).tobytes()
        if data not in starts:
            starts[data] = len(pixels)
            pixels.extend(data)
        place = [starts[data], left - x, top - y, right - left, bottom - top, advance]
        index.setdefault(font, [font]).extend((name, struct.pack(PLACE, *place).hex()))

    for font, letter, image, advance in letters.every():
        add(font, letter, image, letters.OVERHANG, 0, advance)
    for name, image in shapes.every():
        add(SHAPES, name, image, image.width // 2, image.height // 2, 0)
    head = "\n".join("\t".join(line) for line in index.values()).encode()
    path = Path(colour.__file__).with_name("art.bin")
    path.write_bytes(len(head).to_bytes(4, "little") + head + pixels)
    print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
