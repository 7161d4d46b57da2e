"""The baseline of PhotoStudy. Writes the example scene as a noisy 2-megapixel photo, and times OpenCV on one thread."""

import sys
import timeit

import cv2
import numpy as np

cv2.setNumThreads(1)
scene = cv2.resize(
    cv2.imread("examples/photos/scene.jpg", cv2.IMREAD_GRAYSCALE), (1600, 1250), interpolation=cv2.INTER_CUBIC
)
photo = np.clip(scene + np.random.default_rng(1).normal(0, 1.5, scene.shape), 0, 255).astype(np.uint8)
cv2.imwrite(sys.argv[1], photo)


def trace(flags):
    _, mask = cv2.threshold(photo, 128, 255, flags)
    return cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)[0]


for name, flags in (
    ("Otsu's threshold", cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU),
    ("threshold 128", cv2.THRESH_BINARY_INV),
):
    millis = 1e3 * np.median(timeit.repeat(lambda flags=flags: trace(flags), number=1, repeat=600))
    print(f"{name:16} {millis:6.2f} ms  {sum(map(len, trace(flags)))} points, OpenCV {cv2.__version__}")
