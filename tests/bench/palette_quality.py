"""Palette quality, and the whole command's time at 12 MP, beside pngquant and OpenCV's kmeans."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median

import cv2
import numpy as np
import peers
from peers import psnr, read_rgb, write_rgb
from skimage.color import deltaE_ciede2000, rgb2lab

COUNTS = (8, 16, 64, 256)
Quantizer = Callable[[Path, int, Path], None]


def seedcut(bench: peers.Bench, space: str, source: Path, k: int, target: Path) -> None:
    bench.seedcut(source, "--colors", k, "--space", space, "--indexed", "-o", target)


def pngquant(source: Path, k: int, target: Path) -> None:
    subprocess.run(
        f"pngquant --nofs --speed 1 --force -o {target} {k} {source}".split(), check=True
    )


def opencv(source: Path, k: int, target: Path) -> None:
    pixels = read_rgb(source)
    stop = cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_MAX_ITER, 20, 0.5
    cv2.setRNGSeed(1)
    _, labels, centres = cv2.kmeans(
        pixels.reshape(-1, 3).astype(np.float32), k, None, stop, 1, cv2.KMEANS_PP_CENTERS
    )
    write_rgb(target, np.rint(centres).astype(np.uint8)[labels.reshape(pixels.shape[:2])])


def score(quantize: Quantizer, photos: list[Path], k: int, scratch: Path) -> tuple[float, float]:
    decibels, differences = [], []
    for photo in photos:
        quantize(photo, k, scratch / "out.png")
        result, source = read_rgb(scratch / "out.png"), read_rgb(photo)
        decibels.append(psnr(result, source))
        differences.append(float(deltaE_ciede2000(rgb2lab(source), rgb2lab(result)).mean()))
    return mean(decibels), mean(differences)


def time_whole(quantize: Quantizer, source: Path, k: int) -> float:
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        quantize(source, k, source.with_name("out.png"))
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def compare_time(bench: peers.Bench, scratch: Path) -> None:
    large = scratch / "large.png"
    write_rgb(large, read_rgb(next(bench.data.glob("large/images/dandelion*")))[:2976, :4032])
    for k in (16, 256):
        ours, theirs = (
            time_whole(run, large, k) for run in (partial(seedcut, bench, "srgb"), pngquant)
        )
        print(f"12 MP, k = {k}: Seedcut {ours:.2f} s, pngquant {theirs:.2f} s")
        bench.require(ours < theirs, f"less time than pngquant at k = {k}")


def main() -> None:
    bench = peers.start(__doc__)
    photos = sorted(bench.data.glob("photos/clean/*.png"))
    rows: dict[str, Quantizer] = {
        space: partial(seedcut, bench, space) for space in ("srgb", "lab")
    }
    rows["pngquant"] = pngquant
    if bench.with_peers:
        rows["OpenCV kmeans"] = opencv

    print(f"{'PSNR / CIEDE2000':16}", *(f"{f'k = {k}':>13}" for k in COUNTS))
    scores = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, quantize in rows.items():
            scores[name] = [score(quantize, photos, k, Path(scratch)) for k in COUNTS]
            print(f"{name:16}", *(f"{db:6.2f} / {de:4.2f}" for db, de in scores[name]), flush=True)
        if bench.with_peers:
            compare_time(bench, Path(scratch))
    for k, srgb, lab, peer in zip(
        COUNTS, scores["srgb"], scores["lab"], scores["pngquant"], strict=True
    ):
        bench.require(srgb[0] > peer[0], f"a higher PSNR than pngquant at k = {k}")
        bench.require(lab[1] <= 0.9 * peer[1], f"10% less CIEDE2000 than pngquant at k = {k}")
    bench.finish()


if __name__ == "__main__":
    main()
