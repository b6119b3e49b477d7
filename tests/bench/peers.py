"""What the quality benchmarks share: the data folder, the command line and the verdict."""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

SKIPPED = 77
Pixels = NDArray[np.uint8]


def read_rgb(path: Path) -> Pixels:
    return np.ascontiguousarray(cv2.imread(str(path))[..., ::-1])


def write_rgb(path: Path, pixels: Pixels) -> None:
    cv2.imwrite(str(path), pixels[..., ::-1])


def psnr(result: Pixels, clean: Pixels) -> float:
    return float(10 * np.log10(255**2 / np.mean((result.astype(float) - clean) ** 2)))


@dataclass
class Bench:
    data: Path
    device: str
    with_peers: bool
    misses: list[str] = field(default_factory=list)

    def seedcut(self, *arguments: object) -> dict[str, Any]:
        """Runs seedcut-cli and returns its report."""
        command = ["seedcut-cli", "--json", "--device", self.device, *map(str, arguments)]
        done = subprocess.run(command, check=True, stdout=subprocess.PIPE)
        report: dict[str, Any] = json.loads(done.stdout)
        return report

    def require(self, met: bool, target: str) -> None:
        if not met:
            self.misses.append(target)

    def finish(self) -> None:
        for target in self.misses:
            print(f"MISSED: {target}")
        sys.exit(1 if self.misses else 0)


def start(description: str | None) -> Bench:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--no-peers", action="store_true", help="check our own quality only")
    options = parser.parse_args()

    if "SEEDCUT_DATA_DIR" not in os.environ:
        print("skipped: SEEDCUT_DATA_DIR is not set")
        sys.exit(SKIPPED)
    data = Path(os.environ["SEEDCUT_DATA_DIR"])
    return Bench(data, options.device, not options.no_peers)
