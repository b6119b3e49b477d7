"""The window stays out of the way: its layout, messages, wheel and keyboard, and Help."""

import re
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

import numpy as np
from driver import xdotool
from fixtures import WindowTest, disc_photo

FLAT = (10, 200, 90)


class LayoutTest(WindowTest):
    def test_nothing_covers_or_moves_the_picture(self):
        self.save("flat.png", np.full((240, 320, 3), FLAT, np.uint8))
        window = self.launch("flat.png")
        xdotool("mousemove", "--window", window.id, 2, 2)
        before = window.point_at(0, 0)
        xdotool("key", "ctrl+m")
        window.wait_for("strip", lambda strip: strip["text"] == "Select an object first")
        (left, top), (right, bottom) = before[-2:], window.point_at(319, 239)[-2:]
        np.testing.assert_array_equal(
            np.unique(window.capture()[top:bottom, left:right].reshape(-1, 3), axis=0), [FLAT]
        )
        window.catch_up()
        self.assertEqual(window.point_at(0, 0), before)

    def test_the_folded_sidebar_is_remembered(self):
        self.save("banner.png", disc_photo(600, 100))
        stored = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(self.folder / ".config")}
        window = self.launch("banner.png", **stored)
        beside = float(window.last("frame")["zoom"])
        xdotool("key", "F9")
        alone = window.wait_for("frame", lambda frame: float(frame["zoom"]) > 1.3 * beside)["zoom"]
        xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(30), 0)

        window = self.launch("banner.png", **stored)
        window.current("frame", lambda frame: frame["zoom"] == alone)
        xdotool("key", "F9")
        window.wait_for("frame", lambda frame: float(frame["zoom"]) == beside)

    def check_360_pixels(self, language):
        (self.folder / "set").mkdir()
        self.save("set/photo.png", disc_photo())
        window = self.launch("set", **self.locale("en_US"), LANGUAGE=language)
        xdotool("windowsize", window.id, 360, 720)
        window.wait_for("frame", lambda frame: float(frame["zoom"]) < 1.2)
        window.draw([(150, 120), (170, 120)])
        window.press("t", "F9", "d")
        window.press("k")
        window.rest()
        window.catch_up()
        self.assertLessEqual(int(window.last("layout")["width"]), 360)
        self.assertEqual(window.last("layout")["overflow"], "0")

    def test_english_fits_into_360_pixels(self):
        self.check_360_pixels("en")

    def test_german_fits_into_360_pixels(self):
        self.check_360_pixels("de")

    def test_spanish_fits_into_360_pixels(self):
        self.check_360_pixels("es")


class MessageTest(WindowTest):
    def test_answers_do_not_queue_and_go_with_the_next_edit(self):
        window = self.launch("photo.png")
        window.draw([(150, 120), (170, 120)])
        xdotool("key", "alt+5", "ctrl+c")
        window.wait_for("strip", lambda strip: strip["text"].startswith("Copied"))
        window.press("d")
        shown = [event["text"] for event in window.events if event["kind"] == "strip"]
        shown = [text for text in shown if text != "Copying…"]
        self.assertIn("no class", shown[-3])
        self.assertEqual(shown[-2:], ["Copied to the clipboard", ""])

    def test_a_note_goes_with_its_image(self):
        self.save("a.tif", np.float32([[np.nan, 1], [2, 3]]))
        window = self.launch("a.tif")
        window.current("strip", lambda strip: "NaN" in strip["text"])
        window.press("Page_Down")
        self.assertNotIn("NaN", window.last("strip")["text"])


class InputTest(WindowTest):
    def test_the_wheel_scrolls_past_a_slider(self):
        window = self.launch("photo.png")
        window.press("d")
        slider = window.find_slider("strength")
        before = window.last("edit")["document"]
        xdotool("mousemove", "--window", window.id, slider["x"], slider["y"])
        window.sync()
        xdotool("click", 5)
        window.rest()
        xdotool("key", "shift+Tab", "Tab")
        self.assertLess(int(window.wait_for("slider")["y"]), int(slider["y"]))
        self.assertEqual(window.last("edit")["document"], before)

    def test_each_view_has_its_key(self):
        window = self.launch("photo.png")
        window.draw([(150, 120), (170, 120)])
        for key, view in (("F6", "cutout"), ("F7", "mask"), ("F8", "matte"), ("F5", "overlay")):
            xdotool("key", key)
            window.wait_for("frame", lambda frame, view=view: frame["view"] == view)

    def test_the_keys_return_to_the_picture_after_a_click(self):
        window = self.launch("photo.png")
        window.drag_slider("smoothness", [10, 20])
        window.settle()
        xdotool("key", "b", "Return", "Left", "Return")
        window.wait_for("release")
        window.export("ctrl+shift+m", "strokes.png")
        self.assertEqual(self.load("strokes.png")[120, 150], 2)


class EdgeBrushTest(WindowTest):
    def test_shift_click_draws_straight(self):
        window = self.launch("photo.png")
        window.draw([(130, 100)])
        xdotool("keydown", "shift")
        self.addCleanup(xdotool, "keyup", "shift")
        window.draw([(190, 130)])
        xdotool("keyup", "shift")
        window.export("ctrl+shift+m", "strokes.png")
        self.assertTrue((self.load("strokes.png")[range(100, 131), range(130, 191, 2)] == 1).all())

    def test_marks_show_and_are_undone(self):
        self.save("flat.png", disc_photo(noise=0))
        window = self.launch("flat.png")
        window.draw([(150, 120), (170, 120)])
        xdotool("key", "g")
        window.wait_for("frame", lambda frame: frame["view"] == "cutout")
        plain = self.shown_color(window, 160, 100)
        window.draw([(140, 100), (180, 100)])
        refined = self.shown_color(window, 160, 100)
        xdotool("key", "j")
        window.draw([(160, 90), (160, 110)])
        hard = self.shown_color(window, 160, 100)
        self.assertGreater(refined[2], plain[2] + 15)
        self.assertLess(hard[0], plain[0] - 15)

        window.press("ctrl+z")
        np.testing.assert_array_equal(self.shown_color(window, 160, 100), refined)
        xdotool("key", "w")
        window.draw([(160, 90), (160, 110)])
        np.testing.assert_array_equal(self.shown_color(window, 160, 100), plain)
        xdotool("key", "o")
        window.wait_for("frame", lambda frame: frame["view"] == "overlay")
        window.export("ctrl+shift+m", "strokes.png")
        self.assertFalse(self.load("strokes.png")[:112].any())

    def test_they_need_a_cut(self):
        window = self.launch("photo.png")
        xdotool("key", "g")
        window.drag([(140, 100), (180, 100)])
        self.assertEqual(window.wait_for("toast")["text"], "Select an object first")


class HelpTest(WindowTest):
    def install_browser(self):
        """One that only notes the address."""
        (self.folder / ".data/applications").mkdir(parents=True)
        self.write("browser", f'echo "$1" >"{self.folder}/new"; mv "{self.folder}"/{{new,address}}')
        self.write(
            ".data/applications/browser.desktop",
            f"[Desktop Entry]\nType=Application\nName=Browser\nExec=bash {self.folder}/browser %u",
        )
        self.write("mimeapps.list", "[Default Applications]\ntext/html=browser.desktop")
        return {"XDG_CONFIG_HOME": str(self.folder)}

    def test_f1_opens_a_whole_manual(self):
        window = self.launch("photo.png", **self.install_browser())
        xdotool("key", "F1")
        window.wait_for_file("address")
        start = Path(unquote(urlparse(self.read("address").decode().strip()).path))
        self.assertIn("Using the app</h1>", start.read_text())
        for page in start.parent.glob("*.html"):
            for name, anchor in re.findall(r'(?:href|src)="([^":#]*)#?([^":]*)"', page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(f'id="{anchor}"', target.read_text(), page.name)


if __name__ == "__main__":
    unittest.main()
