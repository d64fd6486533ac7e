"""Photographs from files and phones, decoded within a bounded memory."""

import io
import threading
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fritillus_host.messages.errors import Problem

MOST_PIXELS = 250_000_000
MOST_WEBP_PIXELS = 70_000_000  # its decoder holds four copies of the picture
MOST_BYTES = 128 * 2**20  # of an upload: five bits a pixel at 200 megapixels
_BAND_ROWS = 64
_BACKDROP = (128, 128, 128)  # stands apart from white dice and from black ones
_ONE_AT_A_TIME = threading.Lock()  # so that several large photos need no more memory than one

Image.MAX_IMAGE_PIXELS = MOST_PIXELS
HEIC: tuple[str, ...] = ()  # Pillow's name for it, on laptops for which pi-heif has a wheel
with suppress(ImportError):
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    HEIC = ("HEIF",)


class BadPhoto(Problem):
    """A file that holds no picture we can use."""


def open_photo(source: Path | str | bytes, longest: int = 1600) -> Image.Image:
    """A JPEG, PNG, HEIC or WebP as an upright RGB image, at most `longest` pixels a side."""
    name = "The photo" if isinstance(source, bytes) else str(source)
    most = MOST_PIXELS
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            # Pillow warns of great sizes, which are refused below, and of odd metadata.
            warnings.simplefilter("ignore")
            stream = io.BytesIO(source) if isinstance(source, bytes) else source
            with Image.open(stream, formats=("JPEG", "PNG", "WEBP", *HEIC)) as image:
                most = MOST_WEBP_PIXELS if image.format == "WEBP" else most
                if image.width * image.height > most:
                    raise Image.DecompressionBombError
                return _upright(_shrunk(image, longest))
    except Image.DecompressionBombError:
        fault = f"is over {most // 10**6} megapixels. Save a smaller copy and use that."
    except MemoryError:
        fault = "is too large for this laptop's memory. Save a smaller copy and use that."
    except UnidentifiedImageError:
        kinds = "PNG, HEIC or WebP picture" if HEIC else "PNG or WebP (this laptop reads no HEIC)"
        fault = f"is not a JPEG, {kinds}, or only part of one. Save it as a JPEG."
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        if isinstance(error, OSError) and error.errno:
            fault = f"cannot be opened: {error.strerror}. Check the name."
        else:
            fault = "is damaged or cut short. Copy it or take it again."
    raise BadPhoto(f"{name} {fault}")


def _shrunk(image: Image.Image, longest: int) -> Image.Image:
    """A JPEG shrinks as it is decoded, and the rest in bands, so that none is copied whole."""
    shrink = min(1, longest / max(image.size))
    image.draft(None, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
    image.load()
    times = max(1, max(image.size) // (2 * longest))
    width, height = image.size
    tops = range(0, height, _BAND_ROWS * times)
    boxes = [(0, top, width, min(height, top + tops.step)) for top in tops]
    # Pillow would clip 16-bit grey to white; some cameras fill only 10 or 12 of the bits.
    deep = image.mode.startswith("I")
    brightest = max(int(np.asarray(image.crop(box)).max()) for box in boxes) if deep else 255
    small = Image.new("RGB", (-(-width // times), -(-height // times)))
    for box in boxes:
        small.paste(_rgb(image.crop(box), brightest).reduce(times), (0, box[1] // times))
    small.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    small.info = image.info
    return small


def _rgb(image: Image.Image, brightest: int) -> Image.Image:
    if brightest > 255:
        levels = np.asarray(image) >> (brightest.bit_length() - 8)
        return Image.fromarray(levels.astype(np.uint8)).convert("RGB")
    if not image.has_transparency_data:
        return image.convert("RGB")
    cutout = image.convert("RGBA")
    backdrop = Image.new("RGB", image.size, _BACKDROP)
    backdrop.paste(cutout, mask=cutout)
    return backdrop


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except Exception:
        # Damaged metadata fails in many ways, and the picture is still good without it.
        return image
