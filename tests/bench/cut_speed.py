"""From the decoded image and strokes to the mask on two CPU threads, beside OpenCV's grabCut.

seedcut-bench runs this. The times are means over the scribble data set.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import cv2
import peers
from cut_quality import cases, grabcut, overlap, read_plane


def main() -> None:
    bench = peers.Bench(Path(os.environ["SEEDCUT_DATA_DIR"]), "cpu", with_peers=True)
    os.environ["SEEDCUT_THREADS"] = "2"
    cv2.setNumThreads(2)
    ours, theirs, overlaps = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        mask = Path(folder, "mask.png")
        for image, seeds, truth in cases(bench.data, "scribbles"):
            strokes = bench.data / "segmentation" / "scribbles" / f"{image.stem}.png"
            report = bench.seedcut(image, "--seeds", strokes, "--mask", mask, "--edge-width", 0)
            ours.append(sum(report["milliseconds"].values()))
            overlaps.append(overlap(read_plane(mask) > 0, truth))

            pixels = cv2.imread(str(image))
            start = time.perf_counter()
            grabcut(True, pixels, seeds)
            theirs.append(1000 * (time.perf_counter() - start))
    if mean(overlaps) < 0.80:
        sys.exit(f"The masks' mean IoU is only {mean(overlaps):.3f}")

    row = {"measure": "strokes to mask, two threads", "subject": f"{len(ours)} photos"}
    json.dump([{**row, "milliseconds": [mean(ours)], "peer_ms": mean(theirs)}], sys.stdout)


if __name__ == "__main__":
    main()
