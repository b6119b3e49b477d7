"""Exports the labelled photos of SEEDCUT_DATA_DIR as each data set, and reads them back with the
formats' own readers. It needs pycocotools, labelme and ultralytics, and skips those it lacks."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

SKIPPED = 77

Masks = Iterator[tuple[str, list[Any]]]


def read_coco(folder: Path) -> Masks:
    from pycocotools.coco import COCO

    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO(folder / "annotations.json")
    for number, image in coco.imgs.items():
        yield Path(image["file_name"]).stem, [coco.annToMask(a) > 0 for a in coco.imgToAnns[number]]


def read_labelme(folder: Path) -> Masks:
    from labelme import LabelFile, utils

    for path in sorted(folder.glob("*.json")):
        found = LabelFile(str(path))
        size = utils.img_data_to_arr(found.image_data).shape
        numbers = {shape["label"]: 1 for shape in found.shapes}
        _, ids = utils.shapes_to_label(size, found.shapes, numbers)
        yield path.stem, [ids == number for number in range(1, ids.max() + 1)]


def read_yolo(folder: Path) -> Masks:
    import yaml
    from ultralytics.data.dataset import YOLODataset
    from ultralytics.data.utils import polygon2mask

    data = yaml.safe_load((folder / "data.yaml").read_text())
    found = YOLODataset(str(folder / data["train"]), data=data, task="segment", augment=False)
    for label in found.labels:
        size = label["shape"]
        segments = found.update_labels_info(dict(label))["instances"].segments * size[::-1]
        yield Path(label["im_file"]).stem, [polygon2mask(size, [s.ravel()]) > 0 for s in segments]


def compare(masks: Masks, truth: Path) -> list[float]:
    scores = []
    for stem, found in masks:
        ids = np.array(Image.open(truth / f"{stem}.png"))
        for number, mask in zip(np.setdiff1d(ids, [0, 255]), found, strict=True):
            scores.append(float((mask & (ids == number)).sum() / (mask | (ids == number)).sum()))
    return scores


def main() -> None:
    if "SEEDCUT_DATA_DIR" not in os.environ:
        print("skipped: SEEDCUT_DATA_DIR is not set")
        sys.exit(SKIPPED)
    objects = Path(os.environ["SEEDCUT_DATA_DIR"], "objects")
    readers: list[tuple[str, str, Callable[[Path], Masks]]] = [
        ("coco", "pycocotools", read_coco),
        ("coco --rle", "pycocotools", read_coco),
        ("labelme", "labelme", read_labelme),
        ("yolo", "ultralytics", read_yolo),
    ]
    print("| `--dataset` | Reader | Objects | Exact | Mean IoU | Lowest | Under 0.98 |")
    for kind, package, read in readers:
        try:
            version = metadata.version(package)
        except metadata.PackageNotFoundError:
            print(f"skipped: {package} is not installed")
            continue
        with tempfile.TemporaryDirectory() as name:
            given, written = Path(name, "given"), Path(name, "written")
            shutil.copytree(objects / "truth", given / "SegmentationObject")
            options = ["--import", given, "--output-dir", written, "--dataset", *kind.split()]
            subprocess.run(["seedcut-cli", str(objects / "images"), *map(str, options)], check=True)
            scores = np.array(compare(read(written), objects / "truth"))
        print(
            f"| `{kind}` | {package} {version} | {len(scores)} | {(scores == 1).sum()} "
            f"| {scores.mean():.4f} | {scores.min():.4f} | {(scores < 0.98).sum()} |"
        )


if __name__ == "__main__":
    main()
