"""CPU baselines for resize and HOG: native OpenCV, Pillow and scikit-image, on one thread.

usage: resize_hog_cpu.py PEER RAW_FILE WIDTH HEIGHT [TARGET_WIDTH TARGET_HEIGHT]    Prints one JSON line.
"""
import json
import statistics
import sys
import timeit

import numpy as np


def opencv_resize(image, size):
    import cv2

    cv2.setNumThreads(1)
    return lambda: cv2.resize(image, size, interpolation=cv2.INTER_LINEAR_EXACT)


def pillow_resize(image, size):
    """From one Pillow image to another: the copies from and to plain bytes are left out, in Pillow's favour."""
    from PIL import Image

    source = Image.fromarray(image)
    return lambda: source.resize(size, Image.BILINEAR)


def opencv_hog(image, _):
    """OpenCV's own definition, with one window over the whole image."""
    import cv2

    cv2.setNumThreads(1)
    descriptor = cv2.HOGDescriptor((image.shape[1], image.shape[0]), (16, 16), (8, 8), (8, 8), 9)
    return lambda: descriptor.compute(image)


def skimage_hog(image, _):
    from skimage.feature import hog

    return lambda: hog(image, cells_per_block=(2, 2), channel_axis=-1 if image.ndim == 3 else None)


PEERS = {peer.__name__: peer for peer in [opencv_resize, pillow_resize, opencv_hog, skimage_hog]}

peer, path, *numbers = sys.argv[1:]
width, height, *size = map(int, numbers)
timer = timeit.Timer(PEERS[peer](np.fromfile(path, np.uint8).reshape(height, width, -1).squeeze(), tuple(size)))
calls, _ = timer.autorange()
print(json.dumps({"ms": 1e3 * statistics.median(timer.repeat(max(calls, 7), 1))}))
