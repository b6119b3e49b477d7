"""Segmentation quality on the scribble data set, beside OpenCV's grabCut."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import cv2
import numpy as np
import peers
from numpy.typing import NDArray

Plane = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Cutter = Callable[[Path, Plane], Mask]

OBJECT, BACKGROUND = 1, 2
IGNORED = 128
GOOD_ENOUGH = 0.90
CORRECTION_RADIUS = 8
MAX_CORRECTIONS = 20


def read_plane(path: Path) -> Plane:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.uint8)


def overlap(mask: Mask, truth: Plane) -> float:
    counted = truth != IGNORED
    inside = truth == 255
    return float((mask & inside).sum() / ((mask | inside) & counted).sum())


def cut_with_seedcut(bench: peers.Bench, image: Path, seeds: Plane) -> Mask:
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/seeds.png", seeds)
        bench.seedcut(image, "--seeds", f"{folder}/seeds.png", "--mask", f"{folder}/mask.png")
        return read_plane(Path(folder, "mask.png")) > 0


def cut_with_grabcut(nearest_stroke: bool, image: Path, seeds: Plane) -> Mask:
    return grabcut(nearest_stroke, cv2.imread(str(image)), seeds)


def grabcut(nearest_stroke: bool, pixels: peers.Pixels, seeds: Plane) -> Mask:
    """Unmarked pixels start as probable background, or with the label of the nearest stroke."""
    labels = np.full(seeds.shape, cv2.GC_PR_BGD, np.uint8)
    if nearest_stroke:
        to_object, to_background = (
            cv2.distanceTransform((seeds != label).astype(np.uint8), cv2.DIST_L2, 5)
            for label in (OBJECT, BACKGROUND)
        )
        labels[to_object < to_background] = cv2.GC_PR_FGD
    labels[seeds == OBJECT] = cv2.GC_FGD
    labels[seeds == BACKGROUND] = cv2.GC_BGD
    return iterate_grabcut(pixels, labels)


def iterate_grabcut(pixels: peers.Pixels, labels: Plane) -> Mask:
    cv2.setRNGSeed(1)
    models = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.grabCut(pixels, labels, None, *models, 5, cv2.GC_INIT_WITH_MASK)
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))


def correct(seeds: Plane, mask: Mask, truth: Plane) -> None:
    """Adds a disc, clipped to the true label, at the innermost point of the largest error."""
    regions = []
    for true_value, label, wrong in ((255, OBJECT, ~mask), (0, BACKGROUND, mask)):
        errors = (wrong & (truth == true_value)).astype(np.uint8)
        count, parts, stats, _ = cv2.connectedComponentsWithStats(errors)
        if count > 1:
            largest = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
            regions.append((stats[largest, cv2.CC_STAT_AREA], true_value, label, parts == largest))

    _, true_value, label, region = max(regions, key=lambda found: int(found[0]))
    padded = np.pad(region, 1).astype(np.uint8)
    depth = cv2.distanceTransform(padded, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    rows, columns = np.indices(truth.shape)
    disc = (rows - y) ** 2 + (columns - x) ** 2 <= CORRECTION_RADIUS**2
    seeds[disc & (truth == true_value)] = label


def count_corrections(cut: Cutter, image: Path, seeds: Plane, truth: Plane) -> int:
    for corrections in range(MAX_CORRECTIONS):
        mask = cut(image, seeds)
        if overlap(mask, truth) >= GOOD_ENOUGH:
            return corrections
        correct(seeds, mask, truth)
    return MAX_CORRECTIONS


def cases(data: Path, strokes: str) -> list[tuple[Path, Plane, Plane]]:
    folder = data / "segmentation"
    return [
        (
            next((folder / "images").glob(f"{seeds.stem}.*")),
            read_plane(seeds),
            read_plane(folder / "truth" / seeds.name),
        )
        for seeds in sorted((folder / strokes).glob("*.png"))
    ]


def report(name: str, cut: Cutter, data: Path) -> tuple[float, float]:
    start = time.perf_counter()
    sparse, dense = (
        [overlap(cut(image, seeds), truth) for image, seeds, truth in cases(data, strokes)]
        for strokes in ("scribbles", "scribbles-dense")
    )
    seconds = (time.perf_counter() - start) / (len(sparse) + len(dense))
    print(f"{name:36} {mean(sparse):9.3f} {mean(dense):15.3f} {seconds:10.3f}", flush=True)
    return mean(sparse), mean(dense)


def main() -> None:
    bench = peers.start(__doc__)
    seedcut = partial(cut_with_seedcut, bench)

    print(f"{'mean IoU':36} scribbles scribbles-dense s an image")
    sparse, dense = report("Seedcut (whole command)", seedcut, bench.data)
    if bench.with_peers:
        report("grabCut, from background", partial(cut_with_grabcut, False), bench.data)
        report("grabCut, from the nearest stroke", partial(cut_with_grabcut, True), bench.data)

    corrections = mean(count_corrections(seedcut, *case) for case in cases(bench.data, "scribbles"))
    print(f"Seedcut needs {corrections:.2f} corrections on average to reach IoU {GOOD_ENOUGH}")

    bench.require(sparse >= 0.80, "IoU 0.80 with scribbles")
    bench.require(dense >= 0.92, "IoU 0.92 with scribbles-dense")
    bench.require(corrections <= 4, "at most 4 corrections")
    bench.finish()


if __name__ == "__main__":
    main()
