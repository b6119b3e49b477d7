"""Replays strokes and slider drags in the real window, and times them to the GL texture.

seedcut-bench runs this, with the photo's name and its strokes as JSON on standard input.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from driver import Event, Window, xdotool
from peers import SKIPPED

FRAME_SECONDS = 1 / 60
BUTTONS = {1: 1, 2: 3}
THERE_AND_BACK = [*range(4, 41, 4), *range(36, -1, -4)]
SLIDER_SECONDS = 0.15

Row = tuple[str, list[float]]
Stroke = tuple[int, list[tuple[float, float]]]


def delays(events: list[Event], kind: str, **wanted: str) -> list[float]:
    """Milliseconds from each event of a kind to the first fitting frame that includes it.

    After a pause in a stroke, that frame can be on show before the release.
    """
    found, newest, newest_at = [], 0, 0
    for position, event in enumerate(events):
        is_new = event["kind"] == "edit" and int(event["document"]) > newest
        if is_new:
            newest, newest_at = int(event["document"]), position
        if event["kind"] != kind or (kind == "edit" and not is_new):
            continue
        for frame in events[newest_at:]:
            fits = frame["kind"] == "frame" and wanted.items() <= frame.items()
            if fits and int(frame["document"]) >= newest:
                found.append(max(0, int(frame["time"]) - int(event["time"])) / 1000)
                break
    return found


def drag_slider(window: Window, name: str) -> list[Event]:
    start = len(window.events)
    window.drag_slider(name, THERE_AND_BACK, SLIDER_SECONDS)
    window.wait_until_final()
    first_edit = next(i for i, e in enumerate(window.events) if i >= start and e["kind"] == "edit")
    return window.events[first_edit:]


def replay(window: Window, launched_at: int, route: str, strokes: list[Stroke]) -> Iterator[Row]:
    yield "launch to picture", [(int(window.current("frame")["time"]) - launched_at) / 1000]
    window.current("frame", lambda frame: frame["route"] == route and frame["draft"] == "0")

    start = len(window.events)
    for label, points in strokes:
        window.draw(points, BUTTONS[label], FRAME_SECONDS)
    drawing = window.events[start:]
    yield "dab to draft", delays(drawing, "edit", cut="1")
    yield "release to exact cut", delays(drawing, "release", exact="1")

    smoothing = drag_slider(window, "smoothness")
    yield "Smoothness to exact cut", delays(smoothing, "edit", exact="1")

    for key in "dk":
        xdotool("key", key)
        window.settle()
    denoising = drag_slider(window, "strength")
    yield "Strength to first frame", delays(denoising, "edit")
    yield "Strength to end of chain", delays(denoising, "edit", draft="0")

    turns = [event for event in drawing + smoothing + denoising if event["kind"] == "stall"]
    whole = [int(turn["us"]) / 1000 for turn in turns] or [0.0]
    unpainted = [(int(turn["us"]) - int(turn["painting"])) / 1000 for turn in turns] or [0.0]
    yield "main loop turn over 1 ms", whole
    yield "longest turn", [max(whole)]
    yield "the same without painting", [max(unpainted)]


def check_against_command_line(window: Window) -> None:
    window.export("ctrl+m", "shown.png")
    window.save("work.seedcut")
    device = "cpu" if window.last("frame")["cpu"] == "1" else "cuda"
    command = ["seedcut-cli", "work.seedcut", "--device", device, "--mask", "replayed.png"]
    subprocess.run(command, cwd=window.folder, check=True)
    if (window.folder / "shown.png").read_bytes() != (window.folder / "replayed.png").read_bytes():
        sys.exit("The window's mask differs from the command line's")


def main() -> None:
    request = json.load(sys.stdin)
    if "DISPLAY" not in os.environ:
        print("skipped: the window needs an X display")
        sys.exit(SKIPPED)

    photo = Path(os.environ["SEEDCUT_DATA_DIR"], "large", "images", request["photo"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        launched_at = time.monotonic_ns() // 1000
        window = Window(Path(folder), photo)
        try:
            rows = [
                {"measure": f"window: {measure}", "subject": photo.name, "milliseconds": times}
                for measure, times in replay(window, launched_at, "interop", request["strokes"])
            ]
            check_against_command_line(window)
        finally:
            window.kill()
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()
