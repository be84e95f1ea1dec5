"""Picture files, as people bring them, to grey arrays."""

import warnings
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, UnidentifiedImageError

from firmware.errors import Refusal
from vision.arrays import Grey

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
MOST_PIXELS = 100_000_000
TOO_LARGE = "the picture is too large, past 100 megapixels; save a smaller copy"


def load_picture(source: Path | str | IO[bytes]) -> Grey:
    """Upright, and at the size given."""
    if not isinstance(source, Path | str):
        return decode(source)
    try:
        with Path(source).open("rb") as file:
            return decode(file)
    except OSError as error:
        raise Refusal(f"{source}: {error.strerror}; give the path of a picture file") from None
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from None


def decode(file: IO[bytes]) -> Grey:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise Refusal(TOO_LARGE)
            if picture.mode == "RGB":
                picture.draft("L", picture.size)  # a JPEG then skips its colours
            picture.load()
            grey = to_grey(picture)
            # Pillow turns a TIFF as it loads, and some versions then leave the tag in place.
            orientation = 1 if picture.format == "TIFF" else picture.getexif().get(0x0112, 1)
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except UnidentifiedImageError:
        cause = "not a picture, or cut short" if file.seek(0, 2) else "the file is empty"
        raise Refusal(f"{cause}; give a JPEG, PNG, WebP, BMP or TIFF") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal("the picture is truncated or damaged; copy or take it again") from None
    return upright(grey, orientation)


def to_grey(picture: Image.Image) -> Grey:
    if picture.mode.startswith(("I", "F")):
        deep = np.asarray(picture)
        # The file does not say how many of its bits the camera used.
        white = next((top for top in (1, 255, 1023, 4095, 65535) if deep.max() <= top), deep.max())
        return np.asarray(np.clip(np.nan_to_num(deep * np.float32(255 / white)) + 0.5, 0, 255), np.uint8)
    if picture.mode == "LAB":
        return np.asarray(picture.getchannel("L"))
    return np.asarray(picture if picture.mode == "L" else picture.convert("L"))


def upright(grey: Grey, orientation: object) -> Grey:
    """EXIF's eight orientations."""
    if orientation in (5, 6, 7, 8):
        grey = grey.T
    if orientation in (2, 3, 6, 7):
        grey = grey[:, ::-1]
    if orientation in (3, 4, 7, 8):
        grey = grey[::-1]
    return np.ascontiguousarray(grey)
