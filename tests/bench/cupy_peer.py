"""CuPy's correlate, on float images: for integers it truncates. See peer_job.hpp."""
import sys
import time
from pathlib import Path

import cupy
import numpy
from cupyx.scipy.ndimage import correlate

NOT_OFFERED = 77
FLOAT_DEPTH = 5
MODES = {0: "constant", 1: "nearest", 2: "reflect", 3: "wrap", 4: "mirror"}

folder = Path(sys.argv[1])
words = (folder / "job").read_text().split()
width, height, kind, border, passes, mask_width, mask_height = map(int, words[:7])
if kind % 8 != FLOAT_DEPTH or border not in MODES:
    sys.exit(NOT_OFFERED)
weights = cupy.asarray(numpy.array(words[8:], float).reshape(mask_height, mask_width, 1) / float(words[7]), "float32")
image = cupy.asarray(numpy.fromfile(folder / "in", "float32").reshape(height, width, -1))
frames = [image.copy(), image.copy(), image]

times = []
while len(times) < 3 or sum(times[1:]) < 0.3:
    start = time.perf_counter()
    for done in range(passes):
        correlate(frames[2 if done == 0 else (done - 1) % 2], weights, frames[done % 2], MODES[border])
    cupy.cuda.Device().synchronize()
    times.append(time.perf_counter() - start)
frames[(passes - 1) % 2].get().tofile(folder / "out")
print(min(times))
