"""Holds the command line to what release 0.1.0 gave.

release-0.1.0/ has projects and autosaves that the release wrote, and results.json, which has what
it made of each command below. To add a command, run this file with --record and the release's
seedcut-cli first on PATH. Soft edges, colors under alpha 0 and new JSON keys are free to change.
"""

import hashlib
import json
import math
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from fixtures import ScratchTest
from PIL import Image

KEPT = Path(__file__).with_name("release-0.1.0")
RESULTS = KEPT / "results.json"
WIDTH, HEIGHT = 120, 90
STROKES = "scene.png --seeds strokes.png"
HARD = f"{STROKES} --edge-width 0"

CUTS = [
    f"{STROKES} --mask out.png --labels out-labels.png --coco out.json --save-seeds out-seeds.png",
    "scene.png --seeds painted.png --mask out.png",
    "scene.png --box 18,12,84,78 --mask out.png",
    "scene.png --from-mask rough.png --mask out.png --labels out-labels.png --coco out.json",
    f"{STROKES} --from-mask rough.png --box 25,5,110,85 --mask out.png",
    "deep.tif --seeds strokes.png --mask out.png",
    "clear.png --seeds strokes.png --mask out.png",
    *(
        f"{STROKES} {setting} --mask out.png"
        for setting in (
            "--smoothness 0",
            "--smoothness 6",
            "--locality 8",
            "--smoothness 0.1 --locality 0",
            "--smoothness 0 --keep-loose-parts",
            "--smoothness 0.1 --locality 0 --fill-holes",
            "--smoothness 0.1 --no-keep-loose-parts --no-fill-holes --no-invert",
            "--invert",
            "--denoise tv",
        )
    ),
    f"{HARD} -o out.png --matte out-matte.png",
    f"{HARD} --grow 3 --clean-fringe --matte out.png --mask out-mask.png",
    f"{HARD} --grow -2 --no-clean-fringe --matte out.png",
    f"{HARD} --invert -o out.png",
    f"{HARD} --crop --background ffee00 --output out.tif",
    f"{STROKES} --edge-width auto --mask out.png",
]
DENOISERS = [
    *(
        f"{image} --denoise {method} -o out.png"
        for method in ("tv", "dct", "diffusion", "tv-flow")
        for image in ("scene.png", "deep.tif", "clear.png")
    ),
    *(
        f"scene.png --denoise {settings} -o out.png"
        for settings in (
            "tv --lambda 0.05 --timestep 4 --steps 12 --chroma 1.5",
            "tv --lambda 0.2 --timestep auto --steps auto --chroma auto --sigma auto",
            "dct --sigma 30",
            "dct --sigma 0",
            "diffusion --lambda 9",
            "diffusion --lambda 1 --timestep 0.1 --steps 7",
            "tv-flow --lambda 8",
            "tv-flow --lambda 0.02 --timestep 0.05 --steps 25",
        )
    ),
]
PALETTES = [
    "scene.png --colors 6 -o out.png --save-palette out.txt --histogram out.csv",
    "scene.png --colors 6 --space lab --indexed -o out.png --save-palette out.gpl",
    "scene.png --colors 6 --space srgb --metric l1 --no-dither -o out.png",
    "scene.png --colors 4 --metric l2 --dither -o out.gif",
    "scene.png --palette inks.txt -o out.png",
    "scene.png --palette inks.txt --colors 5 -o out.png",
    "scene.png --histogram out.csv --bins 7",
    "deep.tif --colors 3 -o out.png",
    f"{HARD} --denoise dct --colors 3 --indexed -o out.png",
]
FILES = [
    "scene.png -o out.png --srgb --keep-location",
    "deep.tif -o out.tif",
    "pages.tif --page 2 -o out.png",
    "scene.png deep.tif --denoise tv --output-dir out --format tiff --skip-existing",
    "scene.png missing.png --output-dir out",
    "scene.png --from-mask masks --output-dir out --export mask",
    *(
        f"scene.png --seeds seeds --edge-width 0 --colors 3 --output-dir out --export {kind}"
        for kind in [
            "result",
            "processed",
            "mask",
            "matte",
            "labels",
            "coco",
            "strokes",
            "palette",
            "histogram",
        ]
    ),
]
EVERYTHING = "--edge-width 0 -o out.png --mask out-mask.png --save-seeds out-seeds.png"
KEPT_WORK = ["linked", "embedded", "autosave", "autosave-of-project"]
SOFT_POSTER = "linked.seedcut --image clear.png --smoothness 2 --mask out.png"
PROJECTS = [
    *(f"{name}.seedcut {EVERYTHING}" for name in KEPT_WORK),
    SOFT_POSTER,
    f"{STROKES} --recipe linked.seedcut --colors 4 --edge-width 0 -o out.png",
]
REFUSALS = [
    "missing.png -o out.png",
    "inks.txt -o out.png",
    "pages.tif --page 3 -o out.png",
    "scene.png -o missing/out.png",
    "scene.png --seeds missing.png --mask out.png",
    "scene.png --recipe scene.png -o out.png",
    "scene.png --no-such-flag",
    "scene.png -o scene.png",
    "scene.png deep.tif -o out.png",
    "scene.png --mask out.png",
    *(
        f"scene.png {wrong} -o out.png"
        for wrong in (
            "--box 9,9,3,3",
            "--colors 0",
            "--colors 257",
            "--denoise median",
            "--lambda 0.1",
            "--denoise dct --steps 3",
            "--denoise tv --sigma 5",
            "--denoise diffusion --lambda 1 --timestep 0.3",
            "--denoise tv-flow --timestep 0.2",
            "--smoothness 2",
            "--dither",
            "--bins 4",
            "--skip-existing",
            "--image deep.tif",
        )
    ),
]
GROUPS = [CUTS, DENOISERS, PALETTES, FILES, PROJECTS, REFUSALS]


def grain(shape):
    """From -32 to 31, and the same with every version of every library."""
    noise = hashlib.shake_128(b"seedcut").digest(math.prod(shape))
    return np.frombuffer(noise, np.uint8).reshape(shape).astype(int) // 4 - 32


def within(x, y, radius):
    rows, columns = np.indices((HEIGHT, WIDTH))
    return (columns - x) ** 2 + (rows - y) ** 2 < radius**2


def scene():
    """A ring and a loose spot on a gradient, faint enough for every setting to matter."""
    rows, columns = np.indices((HEIGHT, WIDTH))
    ground = np.stack([70 + columns // 2, 100 + rows // 3, 150 - columns // 4], -1)
    shape = (within(50, 45, 28) & ~within(56, 45, 9)) | within(102, 66, 10)
    colors = np.where(shape[..., None], (150, 95, 105), ground)
    return (colors + grain(colors.shape)).astype(np.uint8)


def strokes():
    seeds = np.zeros((HEIGHT, WIDTH), np.uint8)
    seeds[30:60, 32:36] = 1
    seeds[4:7, 8:112] = seeds[10:84, 6:9] = 2
    return seeds


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def describe_image(path):
    with Image.open(path) as image:
        facts = {"size": list(image.size), "indexed": image.mode == "P"}
        if image.mode == "P" and "labels" not in path.name:
            image = image.convert("RGBA")
        pixels = np.array(image).astype("<u2")
        if image.mode in ("RGBA", "LA"):
            pixels[pixels[..., -1] == 0] = 0
        return {**facts, "pixels": digest(pixels.tobytes())}


def describe_coco(path):
    coco = json.loads(path.read_bytes())
    for annotation in coco["annotations"]:
        outline = json.dumps(annotation["segmentation"], sort_keys=True)
        annotation["segmentation"] = digest(outline.encode())
    return {key: coco[key] for key in ("images", "annotations", "categories")}


def describe_file(path):
    if path.suffix == ".json":
        return describe_coco(path)
    if path.suffix in (".txt", ".csv", ".gpl"):
        return digest(path.read_bytes())
    return describe_image(path)


def describe_report(line):
    report = json.loads(line)
    for key in report.keys() & {"device_name", "error"}:
        report[key] = type(report[key]).__name__
    if "milliseconds" in report:
        report["milliseconds"] = {
            stage: time >= 0 for stage, time in report["milliseconds"].items()
        }
    return report


class Workbench(ScratchTest):
    def setUp(self):
        super().setUp()
        for folder in ("seeds", "masks"):
            (self.folder / folder).mkdir()
        for project in KEPT.glob("*.seedcut"):
            shutil.copy(project, self.folder)
        self.save("scene.png", scene())
        self.save("deep.tif", scene()[..., 0].astype(np.uint16) * 251)
        self.save("clear.png", np.dstack([scene(), ~within(110, 30, 18) * np.uint8(255)]))
        self.save("pages.tif", scene(), save_all=True, append_images=[Image.fromarray(~scene())])
        self.save("painted.png", np.uint8([[0, 0, 0], [0, 255, 0], [255, 0, 0]])[strokes()])
        for name in ("strokes.png", "seeds/scene.png"):
            self.save(name, strokes())
        for name in ("rough.png", "masks/scene.png"):
            self.save(name, within(47, 47, 30) * np.uint8(255))
        self.write("inks.txt", "#102030\n#c06060\n#80a0c0\n")

    def observe(self, command):
        """The exit status, the JSON lines and the files of a command. It removes the files."""
        done = subprocess.run(
            ["seedcut-cli", *command.split(), "--json", "--device", "cpu"],
            cwd=self.folder,
            capture_output=True,
            check=False,
        )
        files = {}
        for path in sorted([*self.folder.glob("out*.*"), *self.folder.glob("out/*")]):
            files[str(path.relative_to(self.folder))] = describe_file(path)
            path.unlink()
        reports = map(describe_report, done.stdout.splitlines())
        reports = sorted(reports, key=lambda report: report["input"])
        return {"status": done.returncode, "reports": reports, "files": files}

    def flags(self):
        return sorted(set(re.findall(r"(?<= )--?[a-z][a-z-]*", self.cli("--help").stdout)))


class ReleaseTest(Workbench):
    def setUp(self):
        super().setUp()
        self.released = json.loads(RESULTS.read_bytes())
        # This palette is fitted to what the soft edge covers.
        report = self.released[SOFT_POSTER]["reports"][0]
        del report["palette"], report["palette_psnr"]

    def assert_holds(self, found, released, place="result"):
        if isinstance(released, dict):
            self.assertEqual(released.keys() - found.keys(), set(), place)
            for key, value in released.items():
                self.assert_holds(found[key], value, f"{place}.{key}")
        elif isinstance(released, list):
            self.assertEqual(len(found), len(released), place)
            for index, value in enumerate(released):
                self.assert_holds(found[index], value, f"{place}[{index}]")
        elif isinstance(released, float):
            self.assertAlmostEqual(found, released, 5, place)
        else:
            self.assertEqual(found, released, place)

    def check(self, commands):
        for command in commands:
            with self.subTest(command):
                found, released = self.observe(command), self.released[command]
                self.assert_holds(found, released)
                self.assertEqual(found["files"].keys(), released["files"].keys())

    def test_cuts(self):
        self.check(CUTS)

    def test_denoisers(self):
        self.check(DENOISERS)

    def test_palettes(self):
        self.check(PALETTES)

    def test_files_and_batches(self):
        self.check(FILES)

    def test_projects_and_autosaves(self):
        self.check(PROJECTS)

    def test_refusals(self):
        self.check(REFUSALS)

    def test_kept_work_survives_saving_again(self):
        for name in KEPT_WORK:
            with self.subTest(name):
                self.cli(f"{name}.seedcut --device cpu --save-project again.seedcut")
                self.assert_holds(
                    self.observe(f"again.seedcut {EVERYTHING}")["files"],
                    self.released[f"{name}.seedcut {EVERYTHING}"]["files"],
                )

    def test_flags(self):
        self.assertEqual(set(self.released["--help"]) - set(self.flags()), set())
        self.assertEqual(self.cli("-h").stdout, self.cli("--help").stdout)
        self.assertRegex(self.cli("--version").stdout, r"^seedcut-cli \d+\.\d+\.\d+\n$")
        self.assertRegex(self.cli("--list-devices").stdout, r"(?m)^cpu ")
        devices = map(describe_report, self.cli("--list-devices --json").stdout.splitlines())
        self.assertIn(("cpu", "str"), [(each["device"], each["device_name"]) for each in devices])
        self.cli("scene.png --device auto --json")
        self.cli("scene.png", status=2)

    def test_every_flag_is_tried(self):
        tried = {word for group in GROUPS for command in group for word in command.split()}
        tried |= {
            "-h",
            "--help",
            "--version",
            "--list-devices",
            "--device",
            "--json",
            "--save-project",
        }
        self.assertEqual(set(self.released["--help"]) - tried, set())


def record():
    bench = Workbench()
    bench.setUp()
    bench.assertEqual(bench.cli("--version").stdout, "seedcut-cli 0.1.0\n")
    results = {command: bench.observe(command) for group in GROUPS for command in group}
    results["--help"] = bench.flags()
    bench.doCleanups()
    lines = (f"{json.dumps(command)}: {json.dumps(found)}" for command, found in results.items())
    RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record() if "--record" in sys.argv else unittest.main()
