"""Alpha error on photos of hair and fur, and the matte's time, beside PyMatting's closed form."""

import importlib
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import cv2
import numpy as np
import peers
from numpy.typing import NDArray

MOST_WITH_TRIMAPS = 6.29
MOST_FROM_MASKS = 2.95
THREADS = "2"
THREAD_VARIABLES = ("SEEDCUT_THREADS", "NUMBA_NUM_THREADS")
Alpha = NDArray[np.float64]


@dataclass
class Score:
    error: float
    milliseconds: float


def read_alpha(path: Path) -> Alpha:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.float64) / 255


def beside(photo: Path, folder: str) -> Path:
    return photo.parent.parent / folder / photo.name


def error_of(alpha: Alpha, photo: Path) -> float:
    """The sum of absolute differences over the whole image, in thousands of pixels."""
    return float(np.abs(alpha - read_alpha(beside(photo, "truth"))).sum() / 1000)


def seedcut(bench: peers.Bench, photo: Path, scratch: Path, *prompt: object) -> Score:
    """The time is that of the cut and the edge, without the files, as PyMatting's is."""
    report = bench.seedcut(photo, *prompt, "--matte", scratch / "matte.png")
    error = error_of(read_alpha(scratch / "matte.png"), photo)
    return Score(error, sum(report["milliseconds"].values()))


def with_trimap(bench: peers.Bench, photo: Path, scratch: Path) -> Score:
    return seedcut(bench, photo, scratch, "--trimap", beside(photo, "trimaps"))


def from_mask(bench: peers.Bench, photo: Path, scratch: Path) -> Score:
    hard = read_alpha(beside(photo, "truth")) > 0.5
    cv2.imwrite(str(scratch / "mask.png"), hard.astype(np.uint8) * 255)
    return seedcut(bench, photo, scratch, "--from-mask", scratch / "mask.png")


def closed_form(photos: list[Path]) -> list[Score] | None:
    try:
        estimate = importlib.import_module("pymatting").estimate_alpha_cf
    except ImportError:
        print("skipped: the comparison of times, since PyMatting is not installed")
        return None

    scores = []
    # The first call compiles, and does not count.
    for photo in [photos[0], *photos]:
        image, trimap = peers.read_rgb(photo) / 255, read_alpha(beside(photo, "trimaps"))
        start = time.perf_counter()
        alpha = estimate(image, trimap)
        milliseconds = 1000 * (time.perf_counter() - start)
        scores.append(Score(error_of(alpha, photo), milliseconds))
    return scores[1:]


def summarize(name: str, scores: list[Score]) -> Score:
    total = Score(mean(one.error for one in scores), mean(one.milliseconds for one in scores))
    each = (f"{one.error:5.2f}" for one in scores)
    print(f"{name:20} {total.error:5.2f} {total.milliseconds:6.0f} ", *each, flush=True)
    return total


def main() -> None:
    bench = peers.start(__doc__)
    photos = sorted(bench.data.glob("mattes/images/*.png"))
    if bench.with_peers:
        os.environ.update(dict.fromkeys(THREAD_VARIABLES, THREADS))

    print(f"{'':20} error     ms ", *(f"{photo.stem:>5}" for photo in photos))
    with tempfile.TemporaryDirectory() as scratch:
        trimaps, masks = (
            summarize(name, [run(bench, photo, Path(scratch)) for photo in photos])
            for name, run in (("Seedcut, trimap", with_trimap), ("Seedcut, hard mask", from_mask))
        )
    bench.require(trimaps.error <= MOST_WITH_TRIMAPS, f"{MOST_WITH_TRIMAPS} with the trimaps")
    bench.require(masks.error <= MOST_FROM_MASKS, f"{MOST_FROM_MASKS} from the hard masks")

    if bench.with_peers and (scores := closed_form(photos)) is not None:
        peer = summarize("PyMatting, trimap", scores)
        slower = max(trimaps.milliseconds, masks.milliseconds)
        bench.require(slower <= peer.milliseconds, "no more time than PyMatting")
    bench.finish()


if __name__ == "__main__":
    main()
