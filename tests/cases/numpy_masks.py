"""Writes numpy_masks.toml: what Python and NumPy themselves make of masks' source, and how NumPy prints them.

    python3 numpy_masks.py [SEED [COUNT]] > numpy_masks.toml
"""
import io
import json
import random
import sys

import numpy as np

seed, count = (int(word) for word in (sys.argv[1:] + ["1", "150"][len(sys.argv) - 1:]))
rng = random.Random(seed)


def number():
    return rng.choice(["1", "-2", "0", "4.", ".5", "1/9", "-1 / 8", "2**-3", "-2**2", "1e-2", "3*2", "np.sqrt(2)"])


def row(width):
    if rng.random() < 0.3:
        return rng.choice(["[{}] * {}", "[{}]*{}", "({},) * {}", "{1} * [{0}]"]).format(number(), width)
    return "[" + ", ".join(number() for _ in range(width)) + "]"


def source():
    height, width = rng.randint(1, 4), rng.randint(1, 4)
    rows = rng.choice([", ", ",\n  ", ",  # a row\n  "]).join(row(width) for _ in range(height))
    dtype = rng.choice(["", ", np.float64", ", dtype=float", ", dtype='float32'"])
    array = rng.choice([f"np.array([{rows}]{dtype})", f"np.array([{row(width)}] * {height}{dtype})",
                        f"np.array({row(width)})", f"np.array([{rows}] * 2)", f"np.ones(({height}, {width}){dtype})",
                        f"np.ones({width})", f"np.full(({height}, {width}), {number()})", f"np.eye({height})",
                        f"np.outer({row(height)}, {row(width)})", f"np.ones((1 * {height}, {width}))"])
    text = rng.choice(["{}", "{}.T", "-{}", "{} * 3", "1 / 4 * {}", "{} / 2 / 3", "{} / 2**2", "{}.reshape(-1, 1)",
                       "{}.astype(np.float64)", "np.transpose({})"]).format(array)
    return "k = " + text + rng.choice(["", "", "\nk = k / 5", "\nk *= 2", "\nk = k / k.sum()"])


def printout():
    array = np.random.default_rng(rng.getrandbits(32)).normal(size=(rng.randint(2, 3), rng.choice([3, 12])))
    array = array.round(3) * rng.choice([1, 1e-5, 1000])
    saved = io.StringIO()
    np.savetxt(saved, array, "%.8g", delimiter=rng.choice(" ,\t;"))
    return rng.choice([repr(array), str(array), str(array[None, None]), saved.getvalue()]), array


print("# Made by numpy_masks.py.")
for index in range(count):
    if index % 6 == 0:
        text, weights = printout()
    else:
        text, names = source(), {"np": np}
        with np.errstate(all="ignore"):
            exec(text, names)  # noqa: S102 (NumPy itself says what the text means)
        weights = np.atleast_2d(names["k"]).astype(float)
    if np.abs(weights).max() < 1e6:
        print(f"\n[case-{index}]\ntext = {json.dumps(text)}\nweights = {[[float(f'{w:.9g}') for w in r] for r in weights]}")
