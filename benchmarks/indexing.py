"""Whole `tagkin index` commands against peers' pipelines, in one run.

    python -m benchmarks.indexing small    all of Corel5k
    python -m benchmarks.indexing large    24-megapixel JPEGs

tagkin is timed from start to exit, with its catalog. The peers' models are loaded beforehand,
they store nothing, and they run before and after tagkin, of which the faster counts.
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PIL import Image, ImageOps

from benchmarks.common import DATA, TAGKIN, WORK, print_table, run_measured, timed
from benchmarks.large_photos import make_large_photos
from benchmarks.peers import onnx_vit
from tagkin.batches import batched
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.models.text import prepare

PEER_BATCH = 8
LARGE_PHOTOS = 300


def drafted(side, path):
    with Image.open(path) as image:
        image.draft("RGB", (side, side))
        return ImageOps.fit(image.convert("RGB"), (side, side), Image.Resampling.BICUBIC)


def pipeline(session, side, files, decode):
    for batch in batched(decode(partial(drafted, side), files), PEER_BATCH):
        session.run(None, onnx_vit.as_input(batch))


def peer_rates(files):
    siglip, rclip = onnx_vit.siglip_session(), onnx_vit.rclip_session()
    with ThreadPoolExecutor(2) as pool:
        peers = {
            "SigLIP 2, ONNX Runtime float32": (siglip, onnx_vit.SIGLIP_SIDE, files[:96], pool.map),
            "rclip's shape, random weights": (rclip, onnx_vit.RCLIP_SIDE, files[:160], map),
            "the same, decoding in threads": (rclip, onnx_vit.RCLIP_SIDE, files[:160], pool.map),
        }
        return {
            name: len(arguments[2]) / timed(partial(pipeline, *arguments))[0]
            for name, arguments in peers.items()
        }


def main(kind):
    folder = DATA / "corel5k/photos"
    if kind == "large":
        folder = WORK / "large-photos"
        make_large_photos(folder, LARGE_PHOTOS, previews=True)
    files = sorted(folder.iterdir())
    Siglip2().warm()
    prepare()
    before = peer_rates(files)
    # The other benchmarks go on with the Corel5k catalog that this makes.
    catalog = WORK / ("corel5k" if kind == "small" else "large")
    shutil.rmtree(catalog, ignore_errors=True)
    ours = run_measured([*TAGKIN, "index", folder, "--catalog", catalog], interval=0.5)
    after = peer_rates(files)
    rate = len(files) / ours.seconds
    peers = {name: max(before[name], after[name]) for name in before}
    print_table(
        ["pipeline", "photos/s", "tagkin's ratio"],
        [("tagkin index", rate, 1.0), *((name, peer, rate / peer) for name, peer in peers.items())],
    )
    print(f"{len(files):,} photos in {ours.seconds:.1f} s; peak memory {ours.megabytes:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "small")
