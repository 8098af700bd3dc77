"""Draws a picture that staff bring again as a small PNG, so that nothing but its pixels is ever served."""

from io import BytesIO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MOST_BYTES = 2 * 1024 * 1024
MOST_PIXELS = 16_000_000
SIDE = 256
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def redraw(given: bytes) -> bytes:
    """Raises a ValidationError that says what is wrong with the file."""
    if len(given) > MOST_BYTES:
        raise ValidationError(_("A logo may be at most 2 MB."))
    too_many_pixels = ValidationError(_("A logo may have at most 16 million pixels. Make it smaller first."))
    try:
        with Image.open(BytesIO(given), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_many_pixels
            picture = ImageOps.exif_transpose(opened)
            if picture.mode == "I;16":  # Converting would clip its greys to white.
                picture = picture.point(lambda grey: grey / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        message = _("That is not a whole PNG, JPEG, WebP, GIF or BMP picture. Export an SVG as PNG first.")
        raise ValidationError(message) from None
    picture.thumbnail((SIDE, SIDE))
    picture.info.clear()
    picture.save(drawn := BytesIO(), "PNG")
    return drawn.getvalue()
