"""A picture of a page, for people to look at."""

import io

import pypdfium2

from tablemill.engine.extracted import Picture

LONGER_SIDE = 1400  # pixels, whatever size a page claims; small print on A4 is still legible
QUALITY = 60
FAST_ENCODING = 1


def picture_of(page: pypdfium2.PdfPage) -> Picture:
    width, height = page.get_size()
    content = io.BytesIO()
    image = page.render(scale=LONGER_SIDE / max(width, height)).to_pil()
    image.save(content, "WEBP", quality=QUALITY, method=FAST_ENCODING)
    return Picture(round(width, 2), round(height, 2), content.getvalue())
