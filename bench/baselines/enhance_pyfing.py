"""Times pyfing's non-learned chain on one thread, decoded pixels in and out.

usage: enhance_pyfing.py IMAGE...    Needs pyfing. Prints one JSON line.
"""
import json
import sys
import time

import cv2
import pyfing

cv2.setNumThreads(1)


def enhance(image):
    mask = pyfing.fingerprint_segmentation(image, method="GMFS")
    orientations = pyfing.orientation_field_estimation(image, mask, method="GBFOE")
    periods = pyfing.frequency_estimation(image, orientations, mask, method="XSFFE")
    return pyfing.fingerprint_enhancement(image, orientations, periods, mask, method="GBFEN")


images = [cv2.imread(name, cv2.IMREAD_GRAYSCALE) for name in sys.argv[1:]]
enhance(images[0])
start = time.perf_counter()
for image in images:
    enhance(image)
print(json.dumps({"ms": 1e3 * (time.perf_counter() - start) / len(images)}))
