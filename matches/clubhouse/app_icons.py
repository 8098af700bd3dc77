"""Draws the club's logo as the square icons that a home screen takes."""

from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image, ImageOps, ImageStat

FELT, PAPER = "#14524a", "#fffaf0"
# A logo that is brighter than this, out of 255, would be lost on paper.
BRIGHT = 170


class Shape(NamedTuple):
    side: int
    # How much of the side the logo may take.
    share: float


# A launcher may crop a maskable icon to a circle of 80%, and a square of 56% fits in that.
SHAPES = {"192": Shape(192, 0.8), "512": Shape(512, 0.8), "maskable": Shape(512, 0.56), "apple": Shape(180, 0.76)}


def draw(logo: bytes, shape: Shape, ground: str | None = None) -> bytes:
    """An opaque PNG, since an iPhone paints what is clear black."""
    picture = Image.open(BytesIO(logo)).convert("RGBA")
    icon = Image.new("RGB", (shape.side, shape.side), ground or _ground_for(picture))
    room = round(shape.side * shape.share)
    picture = picture.crop(picture.getbbox())
    scale = room / max(picture.size)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    picture = picture.resize((width, height), Image.Resampling.LANCZOS)
    icon.paste(picture, ((shape.side - width) // 2, (shape.side - height) // 2), picture)
    icon.save(drawn := BytesIO(), "PNG")
    return drawn.getvalue()


def _ground_for(picture: Image.Image) -> Any:
    """The logo's own background if it has one, and otherwise whichever shows it better."""
    corner: Any = picture.getpixel((0, 0))
    if corner[3] == 255:
        return corner[:3]
    seen = ImageStat.Stat(ImageOps.grayscale(picture), picture.getchannel("A"))
    return FELT if seen.sum[0] > BRIGHT * seen.count[0] else PAPER
