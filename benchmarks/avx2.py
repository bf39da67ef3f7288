"""A whole `tagkin index` on one core with AVX2 alone, against the same model in float32.

    python -m benchmarks.avx2 [PHOTOS]

It limits every library to AVX2, so it also runs on a processor that has more. ONNX Runtime cannot
be limited. In its place stands the time that the model's multiplications alone take at the best
rate of OpenBLAS, which no float32 runtime can beat. Linux only.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIMITS = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+bmi,+bmi2,+f16c",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}
# The patch embedding, then twelve blocks of linear layers and attention, on 196 tokens.
MULTIPLICATIONS = 196 * 768 * (768 + 12 * (12 * 768 + 2 * 196))


def best_seconds(function, repeat):
    def once():
        started = time.process_time()
        function()
        return time.process_time() - started

    return min(once() for _ in range(repeat))


def whole_command(files):
    from benchmarks.common import TAGKIN

    with tempfile.TemporaryDirectory() as scratch:
        (photos := Path(scratch, "photos")).mkdir()
        for file in files:
            shutil.copy(file, photos)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*TAGKIN, "index", photos, "--catalog", f"{scratch}/c"], check=True)
        return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / len(files)


def main(count):
    import numpy as np

    from benchmarks.common import DATA, print_table
    from benchmarks.encoder import pixels_of
    from tagkin.descriptors.siglip2 import Siglip2
    from tagkin.models.text import prepare

    files = sorted((DATA / "corel5k/photos").iterdir())[:count]
    pixels = pixels_of(files[:2])
    square = np.ones((1536, 1536), np.float32)
    prepare()
    seconds = {
        "tagkin's encoder alone": best_seconds(lambda: Siglip2().describe(pixels), 8) / 2,
        f"tagkin index, {count} photos": (ours := whole_command(files)),
        "float32 at the peak of OpenBLAS": (
            best_seconds(lambda: square @ square, 10) / 1536**3 * MULTIPLICATIONS
        ),
    }
    rows = [[name, f"{1000 * its:.0f}", f"{its / ours:.2f}"] for name, its in seconds.items()]
    print_table(["AVX2, one core", "processor ms a photo", "over the command's"], rows)


if __name__ == "__main__":
    os.environ.update(LIMITS)
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
