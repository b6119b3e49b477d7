"""Denoising quality and CPU time, beside scikit-image, OpenCV and G'MIC."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import cv2
import numpy as np
import peers
from peers import Pixels, psnr, read_rgb, write_rgb

SIGMA = 25
CAMERA_SIGMA = 14

Pair = tuple[Pixels, Pixels]
# Returns the result and the seconds that denoising took.
Denoiser = Callable[[Pixels], tuple[Pixels, float]]


def gaussian_pairs(data: Path) -> list[Pair]:
    random = np.random.default_rng(1)
    return [
        (np.rint(clean + random.normal(0, SIGMA, clean.shape)).clip(0, 255).astype(np.uint8), clean)
        for clean in map(read_rgb, sorted(data.glob("photos/clean/*.png")))
    ]


def camera_pairs(data: Path) -> list[Pair]:
    return [
        (read_rgb(noisy), read_rgb(noisy.with_name(noisy.name.replace("_noisy", "_clean"))))
        for noisy in sorted(data.glob("photos/real-noise/*_noisy.png"))
    ]


def through_files(run: Callable[[Path, Path], float]) -> Denoiser:
    def denoise(noisy: Pixels) -> tuple[Pixels, float]:
        with tempfile.TemporaryDirectory() as folder:
            write_rgb(Path(folder, "in.png"), noisy)
            seconds = run(Path(folder, "in.png"), Path(folder, "out.png"))
            return read_rgb(Path(folder, "out.png")), seconds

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


def score(denoise: Denoiser, pairs: list[Pair]) -> tuple[float, float]:
    runs = [(*denoise(noisy), clean) for noisy, clean in pairs]
    return mean(psnr(result, clean) for result, _, clean in runs), mean(run[1] for run in runs)


def main() -> None:
    bench = peers.start(__doc__)
    os.environ["SEEDCUT_THREADS"] = "2"
    sets = gaussian_pairs(bench.data), camera_pairs(bench.data)
    rows: dict[str, tuple[Denoiser, ...]] = {
        method: (seedcut(bench, method),) * 2 for method in ("diffusion", "tv-flow", "tv", "dct")
    }
    rows["dct, sigma given"] = tuple(
        seedcut(bench, "dct", "--sigma", sigma) for sigma in (SIGMA, CAMERA_SIGMA)
    )
    if bench.with_peers:
        rows["Chambolle"] = chambolle(0.075), chambolle(0.025)
        rows["NL-means"] = nl_means(16.7, 17.5, 3), nl_means(6, 5, 5)
        rows["G'MIC smooth"] = gmic("60,0.3,0.6,1,1.5"), gmic("20,0.5,0.3,0.6,1.1")

    print(f"{'mean PSNR, dB':20} Gaussian   camera  ms a Gaussian image")
    gaussian, camera, seconds = {}, {}, {}
    for name, denoisers in rows.items():
        gaussian[name], seconds[name] = score(denoisers[0], sets[0])
        camera[name], _ = score(denoisers[1], sets[1])
        print(
            f"{name:20} {gaussian[name]:8.2f} {camera[name]:8.2f} {1000 * seconds[name]:8.1f}",
            flush=True,
        )

    bench.require(gaussian["tv"] >= 30.2, "30.2 dB for tv on Gaussian noise")
    bench.require(gaussian["dct"] >= 31.6, "31.6 dB for dct on Gaussian noise")
    bench.require(camera["dct"] >= 36.5, "36.5 dB for dct on camera noise")
    bench.require(camera["dct, sigma given"] >= 37.0, "37.0 dB for dct with one sigma")
    if bench.with_peers:
        bench.require(5 * seconds["tv"] <= seconds["Chambolle"], "a fifth of Chambolle's time")
        bench.require(3 * seconds["dct"] <= seconds["NL-means"], "a third of NL-means' time")
    bench.finish()


if __name__ == "__main__":
    main()
