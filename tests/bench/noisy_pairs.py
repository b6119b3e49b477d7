"""Noisy images with their clean originals, by kind."""

from pathlib import Path

import cv2
import numpy as np
from peers import Pixels
from PIL import Image

SIGMA = 25
GAMMA = 2.2
# Of a simulated camera: the photons at white, and the JPEG's quality.
SENSORS = ((150, 92), (600, 85), (2500, 96))

Pair = tuple[Pixels, Pixels]


def read(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.array(image)


def read_captures(folder: Path) -> list[Pair]:
    return [
        (read(noisy), read(noisy.with_name(noisy.name.replace("_noisy", "_clean"))))
        for noisy in sorted(folder.glob("*_noisy.png"))
    ]


def develop(mosaic: np.ndarray) -> Pixels:
    linear = cv2.cvtColor((65535 * mosaic.clip(0, 1)).astype(np.uint16), cv2.COLOR_BayerBG2RGB)
    return np.asarray(np.rint(255 * (linear / 65535) ** (1 / GAMMA)), np.uint8)


def photograph(scene: Pixels, photons: int, quality: int, random: np.random.Generator) -> Pair:
    """Shot and read noise on a Bayer mosaic, which is demosaiced and compressed."""
    rows, columns = np.indices(scene.shape[:2])
    light = 0.01 + 0.95 * (scene[rows, columns, rows % 2 + columns % 2] / 255) ** GAMMA
    counted = (random.poisson(photons * light) + random.normal(0, 1, light.shape)) / photons
    _, jpeg = cv2.imencode(".jpg", develop(counted)[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.ascontiguousarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)[..., ::-1]), develop(light)


def read_all(data: Path) -> dict[str, list[Pair]]:
    random = np.random.default_rng(1)
    photos = [read(path) for path in sorted(data.glob("photos/clean/*.png"))]
    scenes = [read(path) for path in sorted(data.glob("objects/images/*"))[:9]]
    return {
        "Gaussian": [
            (np.rint(one + random.normal(0, SIGMA, one.shape)).clip(0, 255).astype(np.uint8), one)
            for one in photos
        ],
        "real-noise": read_captures(data / "photos/real-noise"),
        "microscope": read_captures(data / "microscope-noise"),
        "camera": read_captures(data / "camera-noise"),
        "simulated": [
            photograph(scene, *SENSORS[i % len(SENSORS)], random) for i, scene in enumerate(scenes)
        ],
        "clean": [(one, one) for one in photos],
    }
