"""Prompts, and the methods that turn them into masks."""

import base64
import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cut_quality
import cv2
import numpy as np
import peers
from cut_quality import BACKGROUND, OBJECT, Mask, Plane
from PIL import Image

ZERO_LEVEL = 128


@dataclass(frozen=True, eq=False)
class Prompts:
    """An object's imported seeds, its box, and strokes that are drawn one after the other."""

    seeds: Plane
    box: tuple[int, int, int, int] | None = None
    strokes: tuple[Plane, ...] = ()

    def add(self, seeds: Plane) -> "Prompts":
        return replace(self, strokes=(*self.strokes, *split(seeds)))

    def flatten(self) -> Plane:
        seeds = self.seeds
        for stroke in self.strokes:
            seeds = np.where(stroke > 0, stroke, seeds)
        return seeds


Objects = tuple[Prompts, ...]
Method = Callable[[Path, Objects], list[Mask]]


def split(seeds: Plane) -> Iterator[Plane]:
    for label in (OBJECT, BACKGROUND):
        count, parts = cv2.connectedComponents((seeds == label).astype(np.uint8))
        for part in range(1, count):
            yield np.where(parts == part, label, 0).astype(np.uint8)


def walk(stroke: Plane) -> dict[str, Any]:
    """A project's stroke, one pixel wide, that covers exactly these connected pixels."""
    unvisited = {(int(x), int(y)) for y, x in np.argwhere(stroke)}
    path, dabs = [min(unvisited)], []
    while unvisited:
        x, y = path[-1]
        unvisited.discard((x, y))
        dabs += [x, y, 1]
        onward = unvisited & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        if onward:
            path.append(min(onward))
        else:
            path.pop()
    return {"label": int(stroke.max()), "dabs": dabs}


def encode_runs(mask: Mask) -> str:
    """COCO's compressed text, along the rows."""
    changes = np.flatnonzero(np.diff(mask.ravel(), prepend=False))
    runs = np.diff(changes, prepend=0, append=mask.size).tolist()
    text = ""
    for i, run in enumerate(runs):
        value = run - runs[i - 2] if i > 2 else run
        while not -16 <= value < 16:
            text += chr(ord("0") + 32 + (value & 31))
            value >>= 5
        text += chr(ord("0") + (value & 31))
    return text


def describe(number: int, prompts: Prompts) -> dict[str, Any]:
    return {
        "id": number,
        "strokes": [walk(stroke) for stroke in prompts.strokes],
        "object-seeds": encode_runs(prompts.seeds == OBJECT),
        "background-seeds": encode_runs(prompts.seeds == BACKGROUND),
    } | ({"box": prompts.box} if prompts.box else {})


def enlarge(logits: str, shape: tuple[int, ...]) -> Mask:
    levels = cv2.imdecode(np.frombuffer(base64.b64decode(logits), np.uint8), cv2.IMREAD_GRAYSCALE)
    return np.asarray(cv2.resize(levels.astype(np.float32), shape[::-1]) > ZERO_LEVEL)


@dataclass
class Seedcut:
    """Gives the command line a project, since only that holds strokes in their order."""

    bench: peers.Bench
    guide: str
    known: dict[Objects, tuple[list[Mask], list[Mask]]] = field(default_factory=dict)

    def labels(self, image: Path, objects: Objects) -> list[Mask]:
        return self.run(image, objects)[0]

    def logits(self, image: Path, objects: Objects) -> list[Mask]:
        """The network alone: where its logits, enlarged bilinearly, are positive."""
        return self.run(image, objects)[1]

    def run(self, image: Path, objects: Objects) -> tuple[list[Mask], list[Mask]]:
        if objects in self.known:
            return self.known[objects]

        height, width = objects[0].seeds.shape
        project = {
            "format": "seedcut-project",
            "version": 2,
            "image": {"path": str(image.resolve()), "width": width, "height": height},
            "objects": [describe(i + 1, prompts) for i, prompts in enumerate(objects)],
        }
        with tempfile.TemporaryDirectory() as folder:
            given, saved, labels = (
                Path(folder, name) for name in ("a.seedcut", "b.seedcut", "c.png")
            )
            given.write_text(json.dumps(project))
            self.bench.seedcut(
                given, "--guide", self.guide, "--labels", labels, "--save-project", saved
            )
            ids = np.asarray(Image.open(labels))
            entries = json.loads(saved.read_text())["objects"]
        self.known[objects] = (
            [ids == entry["id"] for entry in entries],
            [enlarge(entry["logits"], ids.shape) for entry in entries if "logits" in entry],
        )
        return self.known[objects]


def grabcut(image: Path, objects: Objects) -> list[Mask]:
    """Five iterations for each object. Without background strokes or a box, the frame is one."""
    pixels, masks = cv2.imread(str(image)), []
    for prompts in objects:
        seeds = prompts.flatten().copy()
        if prompts.box is None:
            if BACKGROUND not in seeds:
                seeds[[0, -1]] = seeds[:, [0, -1]] = BACKGROUND
            masks.append(cut_quality.grabcut(True, pixels, seeds))
            continue

        left, top, right, bottom = prompts.box
        labels = np.full(seeds.shape, cv2.GC_BGD, np.uint8)
        labels[top:bottom, left:right] = cv2.GC_PR_FGD
        labels[[0, -1]] = labels[:, [0, -1]] = cv2.GC_BGD
        masks.append(cut_quality.iterate_grabcut(pixels, labels))
    return masks
