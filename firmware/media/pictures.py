"""Picture files, as people bring them, to arrays."""

import warnings
from pathlib import Path
from typing import IO

import numpy as np
import psutil
from PIL import Image, ImageOps, UnidentifiedImageError

from firmware.errors import Refusal
from vision.arrays import Grey, Picture

# The most memory that decoding each format takes, in bytes a pixel, as measured.
FORMATS = {"JPEG": 11, "PNG": 15, "WEBP": 22, "BMP": 15, "TIFF": 15, "GIF": 12, "AVIF": 22, "HEIF": 16}
MOST_PIXELS = 100_000_000
TOO_LARGE = "the picture is too large, past 100 megapixels; save a smaller copy"
NO_MEMORY = "the picture is too large for this machine's free memory; save a smaller copy"
DAMAGED = "the picture is truncated or damaged; copy or take it again"
# The brands that these formats' files name at byte 8.
AVIF = b"avif", b"avis"
HEIC = b"heic", b"heix", b"hevc", b"mif1", b"msf1"


def load_picture(source: Path | str | IO[bytes]) -> Picture:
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


def decode(file: IO[bytes]) -> Picture:
    if file.seekable() and first_bytes(file)[8:] in HEIC:
        import pillow_heif

        # It turns the picture upright as it decodes, and clears the EXIF tag.
        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False)
    readable = [name for name in FORMATS if name in Image.registered_extensions().values()]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=readable) as picture:
            check_size(picture)
            picture.load()
            # Pillow turns a TIFF as it loads, and some versions then leave the tag in place.
            if picture.format != "TIFF" and picture.getexif().get(0x0112, 1) != 1:
                return to_array(ImageOps.exif_transpose(picture))
            return to_array(picture)
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except MemoryError:
        raise Refusal(NO_MEMORY) from None
    except UnidentifiedImageError:
        raise Refusal(why_unreadable(file)) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise Refusal(DAMAGED) from None


def check_size(picture: Image.Image) -> None:
    pixels = picture.width * picture.height
    if pixels > MOST_PIXELS:
        raise Refusal(TOO_LARGE)
    if pixels * FORMATS.get(picture.format or "", FORMATS["JPEG"]) > psutil.virtual_memory().available:
        raise Refusal(NO_MEMORY)


def first_bytes(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(12)


def why_unreadable(file: IO[bytes]) -> str:
    start = first_bytes(file)
    if start[8:] in HEIC:
        return DAMAGED
    if start[8:] in AVIF:
        return "a picture in AVIF format, which cannot be read here; save it as a JPEG"
    cause = "not a picture, or cut short" if start else "the file is empty"
    return f"{cause}; give a JPEG, HEIC, PNG, WebP, BMP, TIFF or GIF"


def to_array(picture: Image.Image) -> Picture:
    if picture.mode.startswith(("I", "F")):
        return eight_bits(picture)
    if picture.mode in ("L", "LAB"):
        return np.asarray(picture.getchannel("L"))
    colour = picture if picture.mode == "RGB" else picture.convert("RGB")
    return np.frombuffer(colour.tobytes("raw", "BGR"), np.uint8).reshape(colour.height, colour.width, 3)


def eight_bits(picture: Image.Image) -> Grey:
    deep = np.asarray(picture)
    # The file does not say how many of its bits the camera used.
    white = next((top for top in (1, 255, 1023, 4095, 65535) if deep.max() <= top), deep.max())
    return np.asarray(np.clip(np.nan_to_num(deep * np.float32(255 / white)) + 0.5, 0, 255), np.uint8)


def save_picture(picture: Picture, path: Path) -> None:
    Image.fromarray(picture if picture.ndim == 2 else picture[..., ::-1]).save(path, quality=90)
