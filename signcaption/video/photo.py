"""Opens a photo the right way up."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from signcaption.errors import SignCaptionError
from signcaption.video.frame import Image

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "GIF", "TIFF")
LARGEST_MEGAPIXELS = 150
LONGEST_SIDE_PIXELS = 1280


def read_photo(path: Path) -> Image:
    """In BGR order, and no larger than hand tracking can use."""
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=_formats()) as photo:
            if photo.width * photo.height > LARGEST_MEGAPIXELS * 1e6:
                raise Pillow.DecompressionBombError
            photo.draft(None, (LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS))
            return _as_bgr(ImageOps.exif_transpose(photo))
    except Pillow.DecompressionBombError as error:
        raise SignCaptionError(f"{path} has over {LARGEST_MEGAPIXELS} megapixels. Scale it down.") from error
    except UnidentifiedImageError as error:
        raise SignCaptionError(f"{path} is not a photo that can be read. Save it as JPEG or PNG.") from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise SignCaptionError(f"Cannot read {path}: {cause}. Check the name and the file.") from error


def _formats() -> list[str]:
    Pillow.init()
    return [name for name in FORMATS if name in Pillow.OPEN]


def _as_bgr(photo: Pillow.Image) -> Image:
    # Pillow would clip 16-bit grey to white instead of scaling it.
    if photo.mode.startswith("I"):
        photo = Pillow.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    photo = photo.convert("RGBA")
    photo.thumbnail((LONGEST_SIDE_PIXELS, LONGEST_SIDE_PIXELS))
    flat = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, "grey"), photo)
    return np.ascontiguousarray(np.asarray(flat)[..., 2::-1])
