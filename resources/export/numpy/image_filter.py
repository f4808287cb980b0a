"""A filter written by passlens. It needs NumPy and SciPy.

From Python:  result = image_filter.apply(pixels)
From a shell: python3 image_filter.py in.png out.png

Files other than .npy are read and written with OpenCV.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.signal import correlate2d

Array = NDArray[Any]
# Tables of weights to apply in turn: the whole mask, or a row and then a column.
Mask = list[list[list[float]]]


@dataclass
class Stage:
    """out = sum(mask * window) / divisor + bias, `passes` times."""

    masks: list[Mask]  # two give the magnitude of their sums
    size: tuple[int, int]  # width and height
    anchor: tuple[int, int]  # the weight that lies on the pixel
    divisor: float
    bias: float
    border: str
    alpha: str
    passes: int


# The filter.
CHANNELS: int | None = None  # None keeps the image's own
DEPTH: str | None = None  # likewise
LINEAR_LIGHT = False
LUMINANCE_ONLY = False
STAGES: list[Stage] = []


def apply(image: Array) -> Array:
    """Filter gray, gray and alpha, RGB or RGBA pixels of uint8, uint16 or float32."""
    if image.dtype.name not in WHITE:
        raise ValueError(f"samples are {image.dtype}, not uint8, uint16 or float32")
    pixels = np.atleast_3d(image)
    if image.ndim not in (2, 3) or image.size == 0 or pixels.shape[2] > 4:
        raise ValueError(f"{image.shape} is not height x width x 1 to 4 channels")
    depth = DEPTH or image.dtype.name
    with np.errstate(all="ignore"):  # NaN and infinity spread like any other float
        pixels = converted(pixels, "float32" if LINEAR_LIGHT else depth)
        if LINEAR_LIGHT:
            pixels = with_light(pixels, linear=True)
        in_colour = pixels.shape[2] > 2
        run = run_on_luminance if LUMINANCE_ONLY and in_colour else run_stages
        pixels = run(pixels)
        if LINEAR_LIGHT:
            pixels = with_depth(with_light(pixels, linear=False), depth)
    return pixels[..., 0] if pixels.shape[2] == 1 else pixels


def run_on_luminance(image: Array) -> Array:
    """Filter the luminance, and add its change to red, green and blue alike."""
    red, green, blue = (image[..., channel].astype(float) for channel in range(3))
    luminance = (2126 * red + 7152 * green + 722 * blue) / 10000
    before = stored(np.dstack([luminance, image[..., 3:]]), image.dtype.name)
    after = run_stages(before)
    change = after[..., :1].astype(float) - before[..., :1]
    result = np.dstack([image[..., :3] + change, after[..., 1:]])
    return stored(result, image.dtype.name)


def run_stages(image: Array) -> Array:
    depth = image.dtype.name
    is_opaque = not has_alpha(image) or np.all(image[..., -1] >= WHITE[depth])
    for stage in STAGES:
        weighs = stage.alpha == "weight" and not is_opaque
        for _ in range(stage.passes):
            image = stored(run_pass(image.astype(float), stage, weighs, depth), depth)
    return image


def run_pass(image: Array, stage: Stage, weighs: bool, depth: str) -> Array:
    if weighs:
        sums = weighted_sums(image, stage, WHITE[depth])
    else:
        sums = [window_sums(image, mask, stage) for mask in stage.masks]
    if len(sums) == 2:
        values = np.hypot(sums[0], sums[1]) / abs(stage.divisor) + stage.bias
    else:
        values = sums[0] / stage.divisor + stage.bias

    is_kept = np.zeros(image.shape, bool)
    if has_alpha(image) and stage.alpha != "filter":
        is_kept[..., -1] = True
    if weighs:
        is_kept |= ~(image[..., -1:] > 0)
    if stage.border == "keep":
        rows, columns = (window_positions(image, stage, axis) for axis in (0, 1))
        height, width = image.shape[:2]
        is_kept[(rows[:height] < 0) | (rows[-height:] >= height)] = True
        is_kept[:, (columns[:width] < 0) | (columns[-width:] >= width)] = True
    return np.where(is_kept, image, values)


def window_positions(image: Array, stage: Stage, axis: int) -> Array:
    """All rows (axis 0) or columns that windows reach, those beyond the image too."""
    count = image.shape[axis] + stage.size[1 - axis] - 1
    return np.arange(count) - stage.anchor[1 - axis]


def stand_ins(at: Array, length: int, border: str) -> Array:
    """The positions inside the image that stand in for these; -1 for a zero."""
    if border == "zero":
        return np.where((at >= 0) & (at < length), at, -1)
    if border in ("replicate", "keep") or length == 1:
        return at.clip(0, length - 1)
    # The others repeat a pattern: abcd, abcddcba or abcdcb.
    period = {"wrap": length, "reflect": 2 * length, "reflect101": 2 * length - 2}
    phase = at % period[border]
    mirrored = period[border] - phase - (border == "reflect")
    return np.where(phase < length, phase, mirrored)


def window_sums(image: Array, mask: Mask, stage: Stage) -> Array:
    rows, columns = (
        stand_ins(window_positions(image, stage, axis), image.shape[axis], stage.border)
        for axis in (0, 1)
    )
    planes = []
    for channel in range(image.shape[2]):
        # Position -1 is the row and column of zeros that pad() adds.
        plane = np.pad(image[..., channel], (0, 1))[np.ix_(rows, columns)]
        for table in mask:
            plane = correlate2d(plane, np.array(table, float), mode="valid")
        planes.append(plane)
    return np.dstack(planes)


def weighted_sums(image: Array, stage: Stage, white: int) -> list[Array]:
    """The mean of what can be seen, plus what a mask makes of differences from it."""
    opacity = image[..., -1:] / white
    seen = np.where(opacity > 0, np.dstack([image[..., :-1] * opacity, opacity]), 0)
    sizes = [[np.abs(table).tolist() for table in mask] for mask in stage.masks]
    whole = sum(total(mask) for mask in sizes)
    cover = np.sum([window_sums(seen, mask, stage) for mask in sizes], axis=0)
    is_seen = cover[..., -1:] > whole * 2**-36
    mean = np.where(is_seen, cover / cover[..., -1:], image)
    sums = []
    for mask in stage.masks:
        plain = window_sums(seen, mask, stage)
        rest = (plain - mean * plain[..., -1:]) * whole / cover[..., -1:]
        sums.append(mean * total(mask) + np.where(is_seen, rest, 0))
    return sums


def total(mask: Mask) -> float:
    return float(np.prod([np.sum(table) for table in mask]))


# Depths, channels and light.
WHITE = {"uint8": 255, "uint16": 65535, "float32": 1}


def has_alpha(image: Array) -> bool:
    return bool(image.shape[2] % 2 == 0)


def stored(values: Array, depth: str) -> Array:
    """Integers round half to even and saturate. Floats do neither."""
    if depth != "float32":
        values = np.rint(np.nan_to_num(values)).clip(0, WHITE[depth])
    return values.astype(depth)


def with_depth(image: Array, depth: str) -> Array:
    return stored(image * np.float32(WHITE[depth] / WHITE[image.dtype.name]), depth)


def converted(image: Array, depth: str) -> Array:
    """At CHANNELS and this depth. Gray is mixed at the finer of the two depths."""
    finer = max(depth, image.dtype.name, key=list(WHITE).index)
    image = with_depth(image, finer)
    colours = image[..., :-1] if has_alpha(image) else image
    if CHANNELS == 1 and colours.shape[2] == 3 and finer == "float32":
        image = stored(colours @ np.array([[0.299], [0.587], [0.114]]), finer)
    elif CHANNELS == 1 and colours.shape[2] == 3:  # the same, in OpenCV's fixed point
        mixed = colours @ np.array([[9798], [19235], [3735]])
        image = ((mixed + 2**14) >> 15).astype(finer)
    elif CHANNELS is not None:
        alpha = image[..., -1] if has_alpha(image) else WHITE[finer]
        image = np.empty((*image.shape[:2], CHANNELS), finer)
        image[..., :3] = colours
        if CHANNELS == 4:
            image[..., 3] = alpha
    return with_depth(image, depth)


def with_light(image: Array, linear: bool) -> Array:
    """From sRGB values to linear light, or back. Alpha stays."""
    size = np.abs(image)
    if linear:
        size = np.where(size <= 0.04045, size / 12.92, ((size + 0.055) / 1.055) ** 2.4)
    else:
        curve = 1.055 * size ** (1 / 2.4) - 0.055
        size = np.where(size <= 0.0031308, size * 12.92, curve)
    result: Array = np.copysign(size, image)
    if has_alpha(image):
        result[..., -1] = image[..., -1]
    return result


# Files.
def swap_red_and_blue(image: Array) -> Array:
    """OpenCV keeps blue first. Its files hold gray and alpha only as four channels."""
    if image.ndim == 2:
        return image
    return image[..., {2: [0, 0, 0, 1], 3: [2, 1, 0], 4: [2, 1, 0, 3]}[image.shape[2]]]


def read(path: Path) -> Array:
    if path.suffix == ".npy":
        return np.asarray(np.load(path))
    import cv2

    image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if image is None:
        raise ValueError(f"cannot read {path}")
    return swap_red_and_blue(image)


def write(path: Path, image: Array) -> None:
    if path.suffix == ".npy":
        return np.save(path, image)
    import cv2

    # OpenCV would write floats to a PNG unscaled, and to a compressed TIFF with loss.
    ending = path.suffix.lower()
    if ending not in (".tif", ".tiff", ".pfm", ".exr") and image.dtype != np.uint8:
        is_deep = ending in (".png", ".ppm", ".pgm")
        image = with_depth(image, "uint16" if is_deep else "uint8")
    options = [cv2.IMWRITE_TIFF_COMPRESSION, 1] if ending.startswith(".tif") else []
    can_write = cv2.haveImageWriter(str(path))
    if not (can_write and cv2.imwrite(str(path), swap_red_and_blue(image), options)):
        raise ValueError(f"cannot write {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Filter an image or a .npy array.")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    try:
        write(arguments.output, apply(read(arguments.input)))
    except (ImportError, OSError, ValueError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
