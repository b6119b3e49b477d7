"""A scratch folder, a synthetic photo and the command line, for the tests written in Python."""

import atexit
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
from driver import Window
from PIL import Image


def disc(width, height):
    rows, columns = np.indices((height, width))
    return np.hypot(columns - width / 2, rows - height / 2) < 0.3 * min(width, height)


def disc_photo(width=320, height=240, noise=15):
    grain = np.random.default_rng(1).integers(-noise, noise + 1, (height, width, 3))
    colors = np.where(disc(width, height)[..., None], (200, 70, 60), (60, 110, 150))
    return (colors + grain).clip(0, 255).astype(np.uint8)


def disc_seeds(width=320, height=240):
    seeds = np.zeros((height, width), np.uint8)
    seeds[height // 2 - 2 : height // 2 + 2, width // 2 - 20 : width // 2 + 20] = 1
    seeds[10:14, 20:-20] = 2
    return seeds


class ScratchTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.isolate_user_folders()
        self.save("photo.png", disc_photo())
        self.save("seeds.png", disc_seeds())

    def isolate_user_folders(self):
        """Apart from the scratch folder, where a refusal must leave nothing behind."""
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        folders = {
            f"XDG_{kind}_HOME": f"{home.name}/{kind}" for kind in ("CACHE", "CONFIG", "DATA")
        }
        self.enterContext(mock.patch.dict(os.environ, folders))

    def save(self, name, pixels, **options):
        Image.fromarray(pixels).save(self.folder / name, **options)

    def load(self, name):
        with Image.open(self.folder / name) as image:
            return np.array(image)

    def assert_same(self, first, second):
        np.testing.assert_array_equal(self.load(first), self.load(second))

    def cli(self, *arguments, status=0, **options):
        """Runs seedcut-cli in the scratch folder. A single string is split at spaces."""
        words = arguments[0].split() if len(arguments) == 1 else arguments
        done = subprocess.run(
            ["seedcut-cli", *words],
            cwd=self.folder,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, command):
        return json.loads(self.cli(f"{command} --json").stdout)

    def data(self, name):
        if "SEEDCUT_DATA_DIR" not in os.environ:
            self.skipTest("SEEDCUT_DATA_DIR is not set")
        return Path(os.environ["SEEDCUT_DATA_DIR"], name).resolve()

    def locale(self, name):
        """The environment for a locale that is built on the spot."""
        command = ["localedef", "-i", name, "-f", "UTF-8", self.folder / f"{name}.UTF-8"]
        if subprocess.run(command, check=False, capture_output=True).returncode != 0:
            self.skipTest(f"the locale {name} cannot be built")
        return {"LC_ALL": f"{name}.UTF-8", "LOCPATH": str(self.folder)}

    def write(self, name, contents):
        (self.folder / name).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )

    def read(self, name):
        return (self.folder / name).read_bytes()

    def assert_refused(self, command, status, *words):
        before = sorted(self.folder.rglob("*"))
        message = self.cli(command, status=status).stderr
        for word in words:
            self.assertIn(word, message)
        self.assertEqual(sorted(self.folder.rglob("*")), before)


@unittest.skipUnless(os.environ.get("DISPLAY"), "there is no display")
class WindowTest(ScratchTest):
    # Software GL takes seconds to compile GTK's shaders, so the windows of one run share them.
    shaders = tempfile.TemporaryDirectory()
    atexit.register(shaders.cleanup)

    def launch(self, *arguments, **environment):
        environment["MESA_SHADER_CACHE_DIR"] = self.shaders.name
        window = Window(self.folder, *arguments, **environment)
        self.addCleanup(lambda: self.assertEqual(window.problems, []))
        self.addCleanup(window.kill)
        if arguments:
            window.settle()
        return window

    def with_model(self):
        """The environment for a window that has the model."""
        folder = Path(os.environ.get("SEEDCUT_MODEL_DIR", self.folder)).resolve()
        if not (folder / "model.safetensors").exists():
            self.skipTest("SEEDCUT_MODEL_DIR holds no model")
        return {"SEEDCUT_MODEL_DIR": str(folder)}

    def has_gpu(self):
        return "cuda" in self.cli("--list-devices").stdout

    def shown_color(self, window, x, y):
        """Reads the screen, so that a route that shows nothing fails."""
        across, down = window.point_at(x, y)[-2:]
        return window.capture()[down, across].astype(int)
