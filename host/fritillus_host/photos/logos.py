"""A society's logo, made small enough to keep in the event file and to put on every page."""

import base64
import io

from PIL import Image, ImageOps

from fritillus_host.messages.errors import Problem
from fritillus_host.photos.files import HEIC

MOST_BYTES = 20_000_000
_MOST_PIXELS = 50_000_000
_LONGEST = 480  # pixels: 300 to the inch on a certificate
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", *HEIC)
_OPENING = "data:image/webp;base64,"


def address_of(data: bytes) -> str:
    """Drawn afresh, so that nothing of the file but its picture is ever shown."""
    drawn = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            logo = ImageOps.exif_transpose(image).convert("RGBA")
        logo.thumbnail((_LONGEST, _LONGEST), Image.Resampling.LANCZOS)
        logo.save(drawn, "WEBP", quality=90)
    except Image.DecompressionBombError:
        raise Problem("That picture is too large for a logo. Save a smaller copy.") from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError):
        raise Problem("That is not a picture that can be read. Save it as PNG or JPEG.") from None
    return _OPENING + base64.b64encode(drawn.getvalue()).decode()


def webp_of(address: str) -> bytes:
    return base64.b64decode(address.removeprefix(_OPENING))
