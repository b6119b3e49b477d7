"""Replays the large photos' strokes in the real window, and times each dab to the GL texture."""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from driver import Event, Window
from PIL import Image

Point = tuple[float, float]
CELLS_ACROSS = 110
FRAME_SECONDS = 1 / 60
BUTTONS = {1: 1, 2: 3}


def trace_strokes(seeds: Path, label: int) -> list[list[Point]]:
    """Walks along the painted cells of a coarse grid, as a hand would have."""
    plane = np.array(Image.open(seeds))
    cell = max(plane.shape) // CELLS_ACROSS
    left = {(x * cell, y * cell) for y, x in np.argwhere(plane[::cell, ::cell] == label)}
    strokes = []
    while left:
        stroke = [min(left)]
        while left:
            x, y = stroke[-1]
            left -= {(x + i * cell, y + j * cell) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            near = [p for p in left if max(abs(p[0] - x), abs(p[1] - y)) <= 3 * cell]
            if not near:
                break
            stroke.append(min(near, key=lambda p: (p[0] - x) ** 2 + (p[1] - y) ** 2))
        if len(stroke) > 2:
            halfway = np.linspace(0, len(stroke) - 1, 2 * len(stroke) - 1)
            across, down = (np.interp(halfway, range(len(stroke)), a) for a in np.transpose(stroke))
            strokes.append(list(zip(across, down, strict=True)))
    return strokes


def delays(events: list[Event], kind: str, frame_flag: tuple[str, str]) -> list[float]:
    """Milliseconds from each event of a kind to the first fitting frame that includes it."""
    found, newest = [], 0
    for position, event in enumerate(events):
        is_new = event["kind"] == "edit" and int(event["document"]) > newest
        newest = int(event["document"]) if is_new else newest
        if event["kind"] != kind or (kind == "edit" and not is_new):
            continue
        for frame in events[position:]:
            fits = frame["kind"] == "frame" and frame_flag in frame.items()
            if fits and int(frame["document"]) >= newest:
                if kind == "edit" or int(frame["document"]) == newest:
                    found.append((int(frame["time"]) - int(event["time"])) / 1000)
                break
    return found


def replay(folder: Path, image: Path, seeds: Path) -> list[Event]:
    launch = {"kind": "launch", "time": str(time.monotonic_ns() // 1000)}
    window = Window(folder, image)
    window.events.append(launch)
    try:
        window.settle()
        strokes = [(label, s) for label in (1, 2) for s in trace_strokes(seeds, label)]
        # Corrections that flip large regions: the longest of each label again, as the other.
        for label in (1, 2):
            strokes.append((3 - label, max(trace_strokes(seeds, label), key=len)))
        for label, stroke in strokes:
            window.draw(stroke, BUTTONS[label], FRAME_SECONDS)
        return window.events
    finally:
        window.kill()


def main() -> None:
    if "SEEDCUT_DATA_DIR" not in os.environ:
        print("skipped: SEEDCUT_DATA_DIR is not set")
        sys.exit(77)

    large = Path(os.environ["SEEDCUT_DATA_DIR"], "large").resolve()
    print(f"{'photo':12} {'route':10} {'measure':22} count median ms   p95 ms   max ms")
    for image in sorted((large / "images").iterdir()):
        with tempfile.TemporaryDirectory() as folder:
            events = replay(Path(folder), image, large / "scribbles" / f"{image.stem}.png")
        first = next(i for i, e in enumerate(events) if e.get("draft") == "0")
        route = events[first]["route"]
        shown = next(e for e in events if e["kind"] == "frame")
        stalls = [int(e["us"]) / 1000 for e in events[first:] if e["kind"] == "stall"]
        for measure, times in (
            ("launch to picture", [(int(shown["time"]) - int(events[0]["time"])) / 1000]),
            ("main loop turns > 1 ms", stalls or [0.0]),
            ("dab to texture", delays(events[first:], "edit", ("cut", "1"))),
            ("release to final cut", delays(events[first:], "release", ("draft", "0"))),
        ):
            median, p95 = np.percentile(times, (50, 95))
            print(
                f"{image.stem:12} {route:10} {measure:22} {len(times):5} {median:9.1f} {p95:8.1f}"
                f" {max(times):8.1f}"
            )


if __name__ == "__main__":
    main()
