"""The window on other display systems, in other languages, and through AT-SPI."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

from driver import PATIENCE_SECONDS, Window, xdotool
from fixtures import WindowTest

REGISTRY = "/usr/libexec/at-spi2-registryd"

FIRST_CLIENT = ":1.0"


def is_name(text):
    """GTK falls back to the widget's type."""
    return text != "" and not text.startswith(("Gtk", "Adw", "Sc"))


class DesktopTest(WindowTest):
    def start(self, *command, **options):
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    @unittest.skipUnless(shutil.which("weston"), "weston is missing")
    def test_wayland(self):
        environment = {"XDG_RUNTIME_DIR": str(self.folder), "WAYLAND_DISPLAY": "weston"}
        self.start(
            "weston",
            "--backend=headless-backend.so",
            "--socket=weston",
            "--no-config",
            "--use-pixman",
            env={**os.environ, **environment},
        )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.folder / "weston").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        self.cli("photo.png --seeds seeds.png --save-project work.seedcut")
        window = Window(self.folder, "work.seedcut", GDK_BACKEND="wayland", **environment)
        self.addCleanup(window.kill)
        self.assertEqual(window.settle()["cut"], "1")
        self.assertEqual(window.problems, [])

    def test_translations(self):
        for language, word in (("de", "Objekt"), ("es", "objeto")):
            window = self.launch("photo.png", **self.locale("en_US"), LANGUAGE=language)
            self.assertIn(word, window.current("hint")["text"])
            window.kill()

    def start_bus(self):
        """One private bus serves as the session's and as the accessibility bus."""
        if not shutil.which("dbus-daemon"):
            self.skipTest("dbus-daemon is missing")
        address = f"unix:path={self.folder}/bus"
        environment = {"DBUS_SESSION_BUS_ADDRESS": address, "AT_SPI_BUS_ADDRESS": address}
        self.write("bus.conf", BUS_CONFIG.format(address))
        self.start(
            "dbus-daemon",
            f"--config-file={self.folder}/bus.conf",
            "--print-address",
            stdout=subprocess.PIPE,
        ).stdout.readline()
        return environment

    @unittest.skipUnless(shutil.which("gdbus"), "gdbus is missing")
    def test_use_the_gpu_is_not_ticked_without_one(self):
        environment = self.start_bus()
        window = self.launch("photo.png", CUDA_VISIBLE_DEVICES="", **environment)
        window.current(
            "status", lambda status: re.fullmatch("CPU.* · (?!.*starting).*", status["text"])
        )
        described = subprocess.check_output(
            [
                *("gdbus", "call", "--session", "--dest", FIRST_CLIENT),
                *("--object-path", "/org/seedcut/Seedcut/window/1"),
                *("--method", "org.gtk.Actions.Describe", "use-gpu"),
            ],
            env={**os.environ, **environment},
            text=True,
        )
        self.assertEqual(re.findall("true|false", described), ["false", "false"])

    @unittest.skipUnless(Path(REGISTRY).exists(), "AT-SPI is missing")
    def test_every_control_has_a_name(self):
        environment = self.start_bus()
        self.start(
            REGISTRY,
            env={**os.environ, **environment},
            stdout=subprocess.PIPE,
        ).stdout.readline()
        self.cli("photo.png --seeds seeds.png --denoise tv --colors 5 --save-project work.seedcut")
        window = self.launch("work.seedcut", GTK_A11Y="atspi", **environment)
        window.find_slider("despeckle")
        xdotool("key", "Tab", "Return")
        window.focus("^Edit Color$")
        self.check_names(environment, "Hex Code", "Lock and Refit", "Merge", "Sidebar")
        window.answer("^Edit Color$", "Escape")
        window.focus("Seedcut$")
        xdotool("key", "ctrl+e")
        window.focus("^Export$")
        self.check_names(environment, "Crop to the Object", "Lambda", "Edge Width", "Refine Edge")

    def check_names(self, environment, *expected):
        """Waits for the first of the expected ones."""
        lister = [sys.executable, Path(__file__).with_name("list_controls.py")]
        controls, deadline = [], time.monotonic() + PATIENCE_SECONDS
        while expected[0] not in str(controls) and time.monotonic() < deadline:
            controls = json.loads(
                subprocess.check_output(lister, env={**os.environ, **environment})
            )
        self.assertEqual([control for control in controls if not is_name(control["name"])], [])
        self.assertEqual([control for control in controls if not control["focusable"]], [])
        names = " ".join(control["name"] for control in controls)
        for name in expected:
            self.assertIn(name, names)


BUS_CONFIG = """<busconfig><listen>{}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""

if __name__ == "__main__":
    unittest.main()
