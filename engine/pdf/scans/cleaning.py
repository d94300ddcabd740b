"""From a colour scan to level, dark print on blank paper."""

import cv2
import numpy as np

from tablemill.engine.pdf.scans.bitmap import (
    Bitmap,
    PixelBox,
    above,
    closed,
    components,
    grown,
    opened,
    places,
)

MIN_REDNESS = 30  # by which red exceeds green
MIN_SEAL = 130
SEAL_GAP = 9
MIN_ROUNDNESS = 0.97  # share of a seal's ink inside the ellipse that its box holds
MAX_STAMP = 480  # 6 cm; a larger red frame is a table
MIN_FRAMED = 0.9
MAX_STROKE = 17  # anything wider is shading
MAX_DARK_FILL = 150  # the brightness of shading that takes white text
MIN_FILL = (101, 27)  # a short cell
SAME_SHADE, MIN_FLAT = 20, 0.6
SOLID = 110  # the darkness of print, as opposed to its halo and to dirt
MAX_SKEW = 6.0  # degrees
SKEW_STEPS = (0.3, 0.03)
SKEW_SAMPLE = 40_000  # pixels


def without_seals(colours: Bitmap) -> Bitmap:
    """In grey. A seal is blank in the red channel, but so are red figures: use it only there."""
    grey: Bitmap = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    red, green, _ = cv2.split(colours)
    labels, areas = components(
        closed(above(cv2.subtract(red, green), MIN_REDNESS), SEAL_GAP, SEAL_GAP)
    )
    for label, area in enumerate(areas, 1):
        if is_seal(labels[area.window] == label):
            grey[area.window] = cv2.convertScaleAbs(red[area.window], alpha=255 / 200)
    return grey


def is_seal(ink: Bitmap) -> bool:
    height, width = ink.shape
    if min(width, height) < max(MIN_SEAL, width / 2, height / 2):
        return False
    ys, xs = np.nonzero(ink)
    is_round = np.mean(np.hypot(xs / width - 0.5, ys / height - 0.5) < 0.55) > MIN_ROUNDNESS
    return bool(is_round) or (max(width, height) <= MAX_STAMP and is_framed(ink))


def is_framed(ink: Bitmap) -> bool:
    """Whether ink runs along its outline, as it does not around a paragraph in red."""
    mask = ink.astype(np.uint8)
    outline = cv2.polylines(
        np.zeros_like(mask), [cv2.convexHull(cv2.findNonZero(mask))], True, (1,)
    )
    return bool(grown(mask, SEAL_GAP, SEAL_GAP)[outline > 0].mean() > MIN_FRAMED)


def darkness_of(grey: Bitmap) -> Bitmap:
    """How much darker than the paper or the shading around it each pixel is."""
    paper = closed(cv2.blur(grey, (3, 3)), MAX_STROKE, MAX_STROKE)
    return np.asarray(~cv2.divide(grey, paper, scale=255))


def print_of(grey: Bitmap) -> Bitmap:
    """Darkness in which a dark fill has become a ruled box, and its white text black."""
    darkness = darkness_of(grey)
    for fill in dark_fills(grey):
        patch = grey[fill.window]
        shade = float(np.median(patch))
        contrast = np.abs(patch - np.float32(shade)) * (255 / (255 - shade))
        darkness[fill.window] = np.where(contrast > SOLID / 3, contrast.clip(0, 255), 0)
        cv2.rectangle(darkness, fill, (255,), 3)
    return darkness


def dark_fills(grey: Bitmap) -> list[PixelBox]:
    dark = (grey < MAX_DARK_FILL).view(np.uint8)
    if not opened(dark, MIN_FILL[0], 5).any():
        return []
    _, areas = components(opened(closed(opened(dark, 5, 5), 41, 7), *MIN_FILL))
    return [area for area in areas if is_flat(grey[area.window])]


def is_flat(patch: Bitmap) -> bool:
    """Mostly of one shade, as a photograph is not."""
    return bool(np.mean(np.abs(patch - np.median(patch)) <= SAME_SHADE) > MIN_FLAT)


def skew_of(darkness: Bitmap) -> float:
    """The anticlockwise turn, in degrees, that lines the print up best in rows and columns."""
    ys, xs = places(darkness > SOLID)
    if not len(xs):
        return 0.0
    sample = np.random.default_rng(0).integers(len(xs), size=SKEW_SAMPLE)
    points = np.stack([xs[sample], ys[sample]], dtype=np.float64)

    def sharpness(angle: float) -> int:
        turned = np.rint(cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] @ points).astype(int)
        return sum(int(np.square(np.bincount(axis - axis.min())).sum()) for axis in turned)

    best, reach = 0.0, MAX_SKEW
    for step in SKEW_STEPS:
        best, reach = max(np.arange(best - reach, best + reach, step).tolist(), key=sharpness), step
    return best


def levelling(shape: tuple[int, ...], skew: float) -> Bitmap:
    """The matrix that turns a picture about its middle until it is level."""
    return np.asarray(cv2.getRotationMatrix2D((shape[1] / 2, shape[0] / 2), skew, 1))


def levelled(grey: Bitmap) -> tuple[Bitmap, float]:
    """The level picture, and the skew that it had."""
    skew = round(skew_of(darkness_of(grey)), 2)
    turn, size = levelling(grey.shape, skew), grey.shape[::-1]
    level = cv2.warpAffine(grey, turn, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return level, skew
