import shutil
import subprocess
import unittest

import numpy as np
from driver import xdotool
from fixtures import WindowTest

COLUMNS = 4
INKS = [(20, 20, 20), (200, 40, 40), (240, 240, 220)]


class InksTest(WindowTest):
    def setUp(self):
        super().setUp()
        stripes = np.array(INKS, np.uint8)[np.indices((240, 300))[1] // 100]
        stripes[117:123, 147:153] = INKS[0]
        self.save("stripes.png", stripes)
        self.cli("stripes.png --colors 3 --save-project poster.seedcut")
        self.window = self.launch("poster.seedcut")
        # Over a swatch, the pointer would veil the other inks.
        xdotool("mousemove", "--window", self.window.id, 2, 2)

    def focus_swatches(self):
        self.window.find_slider("despeckle")
        self.window.catch_up()
        xdotool("key", "Tab")
        self.window.wait_for("swatches")

    def click_swatch(self, ink):
        """The sidebar has scrolled since the focus came, and a key logs the place anew."""
        self.window.rest()
        self.window.catch_up()
        xdotool("key", "Left")
        place = self.window.wait_for("swatches")
        x = int(place["x"]) + int(place["width"]) * (2 * ink + 1) // (2 * COLUMNS)
        xdotool("mousemove", "--window", self.window.id, x, int(place["y"]) + 10, "click", 1)
        self.window.wait_for("swatches", lambda event: event["selected"] == str(ink))

    def edit(self, code, key):
        xdotool("key", "Return")
        self.window.focus("^Edit Color$")
        self.window.fill_in("ctrl+a", code)
        self.window.press(key)
        self.window.focus("Seedcut$")

    def assert_stripes(self, *colors):
        for stripe, color in enumerate(colors):
            shown = self.shown_color(self.window, 50 + 100 * stripe, 60)
            np.testing.assert_allclose(shown, color, atol=2)

    def test_recolor_keeps_the_pixels_and_is_one_step(self):
        self.focus_swatches()
        xdotool("key", "Right")
        self.edit("#00ffff", "Return")
        self.assert_stripes(INKS[0], (0, 255, 255), INKS[2])
        self.window.press("ctrl+z")
        self.assert_stripes(*INKS)

    def test_a_recolored_poster_is_exported_as_svg(self):
        self.focus_swatches()
        xdotool("key", "Right")
        self.edit("#00ffff", "Return")
        xdotool("key", "ctrl+e")
        self.window.focus("^Export$")
        self.window.wait_for("preview")
        self.window.use_popup("alt+f", "End", "Return")
        self.window.choose_kind("^Export$", None)
        self.window.choose_file("^Export As", "window.svg")
        self.window.wait_for("toast")
        self.cli("poster.seedcut --recolor c82828=00ffff -o replay.svg")
        self.assertIn(b'fill="#00ffff"', self.read("window.svg"))
        self.assertEqual(self.read("window.svg"), self.read("replay.svg"))

    def test_a_click_chooses_the_ink_to_merge_with(self):
        self.focus_swatches()
        xdotool("key", *["Tab"] * 5, "space")
        self.click_swatch(1)
        self.window.current("swatches", lambda swatches: swatches["count"] == "2")
        xdotool("mousemove", "--window", self.window.id, 2, 2)
        self.assert_stripes(INKS[1], INKS[1], INKS[2])
        self.window.press("ctrl+z")
        self.assert_stripes(*INKS)

    def test_lock_and_refit_moves_the_pixels(self):
        self.focus_swatches()
        xdotool("key", "Right")
        self.edit("#00ffff", "alt+l")
        self.assert_stripes(INKS[0], INKS[1], (0, 255, 255))

    def test_merge_and_restore(self):
        self.focus_swatches()
        xdotool("key", *["Tab"] * 5, "space")
        self.window.rest()
        xdotool("key", "Right", "Right")
        self.window.press("Return")
        self.assertEqual(
            self.window.current("swatches", lambda s: s["count"] == "2")["selected"], "0"
        )
        xdotool("key", *["Tab"] * 6)
        self.assert_stripes(INKS[2], INKS[1], INKS[2])
        self.window.press("space")
        self.assert_stripes(*INKS)

    def test_despeckle_follows_its_slider(self):
        self.window.drag_slider("despeckle", [60, 120])
        self.window.settle()
        self.window.wait_until_final()
        np.testing.assert_allclose(self.shown_color(self.window, 150, 120), INKS[1], atol=2)

    @unittest.skipUnless(shutil.which("xclip"), "xclip is missing")
    def test_only_the_copy_button_writes_the_clipboard(self):
        xclip = ["xclip", "-selection", "clipboard"]
        owner = subprocess.Popen(
            [*xclip, "-quiet"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.addCleanup(owner.wait)
        self.addCleanup(owner.kill)
        owner.stdin.write(b"mine")
        owner.stdin.close()
        self.focus_swatches()
        self.click_swatch(1)
        self.window.rest()
        self.assertEqual(subprocess.check_output([*xclip, "-out"]), b"mine")
        xdotool("key", "Tab", "Tab", "space")
        self.window.wait_for("toast", lambda toast: toast["text"] == "Copied #c82828")
        self.assertEqual(subprocess.check_output([*xclip, "-out"]), b"#c82828")


if __name__ == "__main__":
    unittest.main()
