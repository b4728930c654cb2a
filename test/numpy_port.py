"""Answers a folder from `ridgekit conform --export` with the NumPy oracle: a whole port's side of the kit.

usage: PYTHONPATH=bench/baselines numpy_port.py DIR
"""
import json
import sys
from pathlib import Path

import numpy as np

import estimate_numpy as oracle


def gray(pixels):
    """BT.601 luma in 16-bit fixed point, with transparency laid on white."""
    pixels = np.atleast_3d(pixels).astype(np.int64)
    channels = pixels.shape[2]
    luma = pixels[..., 0] if channels < 3 else (pixels[..., :3] @ [19595, 38470, 7471] + 32768) >> 16
    return luma if channels % 2 else 255 - ((255 - luma) * pixels[..., -1] + 127) // 255


def smqt(image, levels):
    codes = oracle.smqt(image.ravel(), levels).reshape(image.shape) << (8 - levels) if levels else image
    return {"image": codes.astype(np.uint8)}


def estimate(image, window, stride, levels, minPeriod, maxPeriod):
    maps = oracle.estimate(image, window, stride, levels, min_period=minPeriod, max_period=maxPeriod)
    return dict(zip(["peak", "omegaX", "omegaY", "quality"], maps))


PORTED = {"smqt": smqt, "estimate": estimate}

root = Path(sys.argv[1])
for case in json.loads((root / "manifest.json").read_text())["cases"]:
    if case["kernel"] in PORTED:
        folder = root / case["kernel"] / case["name"]
        (folder / "actual").mkdir(exist_ok=True)
        for name, values in PORTED[case["kernel"]](gray(np.load(folder / "input.npy")), **case["options"]).items():
            np.save(folder / "actual" / name, values)
