"""Counting in the real window, from a 16-bit stack of two channels to its table."""

import json
import shutil
import subprocess
import unittest

import numpy as np
import tifffile
from cell_fixtures import EXAMPLES, SINGLES, CellTest
from driver import xdotool
from fixtures import WindowTest


class CountingTest(CellTest, WindowTest):
    def await_rows(self, window, count, page=1):
        window.wait_for("table", lambda table: table["text"] == f"rows={count} page={page}")
        window.wait_until_final()

    def count_stack(self):
        self.save_stack()
        window = self.launch("stack.tif")
        window.press("a")
        for example in EXAMPLES:
            window.draw([example])
        xdotool("key", "ctrl+f", "t", "s")
        self.await_rows(window, 21)
        window.rest()
        window.catch_up()
        return window

    def test_from_opening_to_the_table(self):
        window = self.count_stack()
        window.drag([SINGLES[2]], button=3)
        self.await_rows(window, 20)
        xdotool("key", "greater", "greater")
        self.await_rows(window, 19, page=3)

        x, y = SINGLES[8]
        window.drag([(x, y - 15), (x, y), (x, y + 15)], button=3)
        self.await_rows(window, 20, page=3)
        window.drag([(150, 200)])
        self.await_rows(window, 21, page=3)
        window.drag([SINGLES[0], (50, 30), SINGLES[1]])
        self.await_rows(window, 20, page=3)
        xdotool("key", "ctrl+z")
        self.await_rows(window, 21, page=3)
        xdotool("key", "a")
        self.await_rows(window, 21, page=3)

        window.export("ctrl+shift+t", "table.csv")
        rows = self.table()
        self.assertEqual(
            [[row["page"] for row in rows].count(page) for page in "123"], [20, 20, 21]
        )
        self.assertEqual({row["unit"] for row in rows}, {"um"})
        self.assertEqual(float(rows[-1]["mean_2"]), 3000)

        window.save("work.seedcut")
        self.cli("work.seedcut --all-pages --measurements replayed.csv --labels labels.tif")
        self.assertEqual(self.read("replayed.csv"), self.read("table.csv"))
        labels = tifffile.imread(self.folder / "labels.tif")
        self.assertEqual(list(labels[:, SINGLES[2][1], SINGLES[2][0]] > 0), [False, True, True])

    def test_a_line_gives_the_scale(self):
        window = self.count_stack()
        xdotool("key", "u")
        window.drag([(100, 200), (150, 200), (200, 200)])
        window.focus("^Length of the Line")
        xdotool("type", "20 mm")
        xdotool("key", "Return")
        self.await_rows(window, 21)
        window.focus("Seedcut$")
        window.export("ctrl+shift+t", "table.csv")
        row = self.table()[0]
        self.assertEqual(row["unit"], "mm")
        self.assertAlmostEqual(float(row["major_axis"]), 0.2 * 18, delta=0.4)

    @unittest.skipUnless(shutil.which("xclip"), "xclip is missing")
    def test_the_table_follows_the_canvas_and_copies(self):
        window = self.count_stack()
        self.cli("stack.tif --click 30,30 --measurements heading.csv")
        # The table scrolls to the last object, so a click near its end meets one of the last rows.
        window.drag([SINGLES[-1]])
        window.settle()
        height = int(
            xdotool("getwindowgeometry", "--shell", window.id).split("HEIGHT=")[1].split()[0]
        )
        window.rest()
        xdotool("mousemove", "--window", window.id, 200, height - 80, "click", 1)
        window.settle()
        xdotool("key", "ctrl+c")
        window.wait_for("toast", lambda toast: "clipboard" in toast["text"])
        copied = subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], text=True)
        lines = [line.split("\t") for line in copied.splitlines()]
        self.assertEqual((lines[0], len(lines)), (list(self.table("heading.csv")[0]), 22))

        window.save("work.seedcut")
        self.assertIn(json.loads(self.read("work.seedcut"))["selected"], range(17, 21))

    def test_exports_of_objects_say_that_there_are_none(self):
        window = self.launch("photo.png")
        for keys in ("ctrl+shift+t", "ctrl+m"):
            xdotool("key", keys)
            self.assertEqual(window.wait_for("toast")["text"], "Select an object first")

    def test_contrast_changes_the_screen_alone(self):
        dim = np.full((240, 320), 10, np.uint8)
        dim[:, 160:] = 40
        self.save("dim.png", dim)
        window = self.launch("dim.png")
        self.assertEqual(self.shown_color(window, 80, 60).max(), 0)
        self.assertGreater(self.shown_color(window, 240, 60).min(), 250)
        window.export("ctrl+e", "out.png")
        self.assert_same("out.png", "dim.png")


if __name__ == "__main__":
    unittest.main()
