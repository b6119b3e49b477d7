"""Denoising quality and CPU time, beside the bm3d package, scikit-image, OpenCV and G'MIC."""

import importlib.util
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import cv2
import noisy_pairs
import numpy as np
import peers
from noisy_pairs import SIGMA, Pair
from peers import Pixels, psnr
from PIL import Image

KINDS = ("Gaussian", "real-noise", "microscope", "camera", "simulated", "clean")
OLDER = KINDS[:2]
TARGETS = (
    ("tv", "Gaussian", 30.2),
    ("dct", "Gaussian", 31.6),
    ("dct", "real-noise", 36.5),
    ("bm3d", "Gaussian", 32.4),
    ("bm3d", "microscope", 33.9),
    ("bm3d", "camera", 38.2),
)


class Score(NamedTuple):
    mean: float
    lowest: float
    seconds: float


# Returns the result and the seconds that denoising took.
Denoiser = Callable[[Pixels], tuple[Pixels, float]]


def through_files(run: Callable[[Path, Path], float]) -> Denoiser:
    def denoise(noisy: Pixels) -> tuple[Pixels, float]:
        with tempfile.TemporaryDirectory() as folder:
            Image.fromarray(noisy).save(Path(folder, "in.png"))
            seconds = run(Path(folder, "in.png"), Path(folder, "out.png"))
            return noisy_pairs.read(Path(folder, "out.png")), seconds

    return denoise


def seedcut(bench: peers.Bench, *options: object) -> Denoiser:
    def run(source: Path, target: Path) -> float:
        return (
            float(
                bench.seedcut(source, "-o", target, "--denoise", *options)["milliseconds"][
                    "denoise"
                ]
            )
            / 1000
        )

    return through_files(run)


def gmic(parameters: str) -> Denoiser:
    def run(source: Path, target: Path) -> float:
        start = time.perf_counter()
        command = f"gmic v - {source} smooth {parameters} round c 0,255 o {target}"
        subprocess.run(command.split(), check=True, capture_output=True)
        return time.perf_counter() - start

    return through_files(run)


def chambolle(weight: float) -> Denoiser:
    from skimage.restoration import denoise_tv_chambolle

    def denoise(noisy: Pixels) -> tuple[Pixels, float]:
        start = time.perf_counter()
        result = denoise_tv_chambolle(noisy, weight, channel_axis=-1)
        seconds = time.perf_counter() - start
        return np.rint(255 * result).clip(0, 255).astype(np.uint8), seconds

    return denoise


def nl_means(luma: float, chroma: float, patch: int) -> Denoiser:
    def denoise(noisy: Pixels) -> tuple[Pixels, float]:
        cv2.setNumThreads(1)
        start = time.perf_counter()
        result = cv2.fastNlMeansDenoisingColored(noisy[..., ::-1], None, luma, chroma, patch)
        return result[..., ::-1], time.perf_counter() - start

    return denoise


def package(noisy: Pixels, sigma: float) -> tuple[Pixels, float]:
    bm3d = importlib.import_module("bm3d")
    start = time.perf_counter()
    result = (bm3d.bm3d if noisy.ndim == 2 else bm3d.bm3d_rgb)(noisy / 255, sigma / 255)
    seconds = time.perf_counter() - start
    return np.rint(255 * result).clip(0, 255).astype(np.uint8), seconds


def score(denoise: Denoiser, pairs: list[Pair]) -> Score:
    runs = [(*denoise(noisy), clean) for noisy, clean in pairs]
    scores = [psnr(result, clean) for result, _, clean in runs]
    return Score(mean(scores), min(scores), mean(run[1] for run in runs))


def score_package(pairs: list[Pair], factors: tuple[float, ...]) -> Score:
    """Each image gets the best of these multiples of its noise's true deviation."""
    best = [
        max(
            score(partial(package, sigma=factor * (noisy - clean.astype(float)).std()), [pair])
            for factor in factors
        )
        for pair in pairs
        for noisy, clean in [pair]
    ]
    return Score(mean(s.mean for s in best), min(best).mean, mean(s.seconds for s in best))


def show(name: str, scores: dict[str, Score]) -> dict[str, Score]:
    cells = (f"{scores[kind].mean:11.2f}" if kind in scores else " " * 11 for kind in KINDS)
    print(f"{name:14}", *cells, f"{1000 * scores['Gaussian'].seconds:8.0f}", flush=True)
    return scores


def compare_with_package(bench: peers.Bench, sets: dict[str, list[Pair]], ours: Score) -> None:
    if importlib.util.find_spec("bm3d") is None:
        print("skipped: the bm3d package is not installed")
        return
    scores = {"Gaussian": score(partial(package, sigma=SIGMA), sets["Gaussian"])}
    for kind, factors in (("microscope", (1.3, 2)), ("camera", (2, 3.2))):
        scores[kind] = score_package(sets[kind], factors)
    show("bm3d package", scores)
    bench.require(8 * ours.seconds <= scores["Gaussian"].seconds, "an eighth of the package's time")


def compare_with_others(
    bench: peers.Bench, sets: dict[str, list[Pair]], ours: dict[str, dict[str, Score]]
) -> None:
    rows = {
        "Chambolle": (chambolle(0.075), chambolle(0.025)),
        "NL-means": (nl_means(16.7, 17.5, 3), nl_means(6, 5, 5)),
    }
    if shutil.which("gmic"):
        rows["G'MIC smooth"] = gmic("60,0.3,0.6,1,1.5"), gmic("20,0.5,0.3,0.6,1.1")
    else:
        print("skipped: gmic is not installed")
    theirs = {
        name: show(name, {k: score(one, sets[k]) for k, one in zip(OLDER, pair, strict=True)})
        for name, pair in rows.items()
    }
    for method, peer, factor in (("tv", "Chambolle", 5), ("dct", "NL-means", 3)):
        is_faster = factor * ours[method]["Gaussian"].seconds <= theirs[peer]["Gaussian"].seconds
        bench.require(is_faster, f"{method} {factor} times as fast as {peer}")


def main() -> None:
    bench = peers.start(__doc__)
    os.environ["SEEDCUT_THREADS"] = "2"
    sets = noisy_pairs.read_all(bench.data)

    print(f"{'mean PSNR, dB':14}", *(f"{kind:>11}" for kind in KINDS), "ms a Gaussian image")
    ours = {
        method: show(method, {kind: score(seedcut(bench, method), sets[kind]) for kind in kinds})
        for methods, kinds in ((("diffusion", "tv-flow", "tv"), OLDER), (("dct", "bm3d"), KINDS))
        for method in methods
    }
    for method, kind, least in TARGETS:
        bench.require(ours[method][kind].mean >= least, f"{least} dB for {method} on {kind}")
    print(f"The clean photo that bm3d changes most keeps {ours['bm3d']['clean'].lowest:.2f} dB")
    bench.require(ours["bm3d"]["clean"].lowest >= 42, "42 dB on every clean photo")
    if bench.with_peers:
        compare_with_package(bench, sets, ours["bm3d"]["Gaussian"])
        compare_with_others(bench, sets, ours)
    bench.finish()


if __name__ == "__main__":
    main()
