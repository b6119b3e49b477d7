"""The export dialog, its memory, and backgrounds in the real window."""

import unittest

import numpy as np
from driver import xdotool
from fixtures import WindowTest, disc_photo

CUT = "photo.png --seeds seeds.png"
INK_MASKS = 8


def fill_in_shop_look(window):
    """200 × 150, a margin of 10% and a shadow, on white."""
    window.focus("^Export$")
    window.wait_for("preview")
    window.fill_in("alt+z", "200\t150")
    window.fill_in("alt+m", "10\t")
    window.choose_from_list("alt+b", 1)
    window.catch_up()
    xdotool("key", "alt+h")


SHOP = "--size 200x150 --margin 10 --background ffffff --shadow"


class ExportDialogTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.cli(f"{CUT} --save-project work.seedcut")
        self.cli(f"work.seedcut {SHOP} -o expected.png")

    def test_the_preview_is_the_file_and_the_project_keeps_it(self):
        window = self.launch("work.seedcut")
        xdotool("key", "ctrl+e")
        fill_in_shop_look(window)
        window.wait_for(
            "preview", lambda shown: int(shown["bytes"]) == len(self.read("expected.png"))
        )

        window.use_popup("alt+r", "s")
        window.focus("^Save as Preset$")
        xdotool("type", "my_shop [1]")
        xdotool("key", "Return")
        window.rest()
        window.choose_kind("^Export$", None)
        window.choose_file("^Export As", "out.png")
        window.wait_for("toast")
        self.assert_same("out.png", "expected.png")
        self.cli("work.seedcut", "--preset", "my_shop [1]", "-o", "named.png")
        self.assert_same("named.png", "expected.png")

        window.focus("Seedcut$")
        window.wait_until_final()
        np.testing.assert_array_equal(self.shown_color(window, 5, 230), 255)
        xdotool("key", "ctrl+s")
        window.wait_for("toast", lambda toast: toast["text"] == "Saved")
        self.cli("work.seedcut -o stored.png")
        self.assert_same("stored.png", "expected.png")

    def test_one_key_repeats_and_asks_before_replacing(self):
        (self.folder / "set").mkdir()
        (self.folder / "out").mkdir()
        for name in "abc":
            self.save(f"set/{name}.png", disc_photo())
        self.write("out/c-processed.png", "mine")
        window = self.launch("set")
        xdotool("key", "ctrl+r")
        window.focus("^Export$")
        window.fill_in("alt+z", "80")
        window.choose_kind("^Export$", None)
        window.choose_file("^Export As", "out/first.png")
        window.wait_for("toast")
        window.focus("Seedcut$")
        xdotool("key", "ctrl+r")
        window.wait_for("toast", lambda toast: toast["text"] == "Exported first.png")

        window.press("Page_Down")
        xdotool("key", "ctrl+r")
        window.wait_for("toast", lambda toast: toast["text"] == "Exported b-processed.png")
        self.assertEqual(self.load("out/b-processed.png").shape, (60, 80, 3))
        window.press("Page_Down")
        xdotool("key", "ctrl+r")
        window.focus("^Replace the File")
        self.assertEqual(self.read("out/c-processed.png"), b"mine")
        window.answer("^Replace the File", "alt+r")
        window.wait_for("toast", lambda toast: toast["text"] == "Exported c-processed.png")

    def test_the_first_release_s_choices_are_kept(self):
        settings = self.folder / "config/glib-2.0/settings"
        settings.mkdir(parents=True)
        (settings / "keyfile").write_text(
            "[org/seedcut/Seedcut]\nexport-crop=true\nexport-transparent=false\n"
            "export-background='#102030'\n"
        )
        config = str(self.folder / "config")
        window = self.launch("work.seedcut", GSETTINGS_BACKEND="keyfile", XDG_CONFIG_HOME=config)
        window.export("ctrl+e", "out.png")
        self.cli("work.seedcut --crop --background 102030 -o old.png")
        self.assert_same("out.png", "old.png")

    def test_ink_masks_in_a_narrow_window(self):
        self.cli("photo.png --colors 3 --save-project poster.seedcut --separations expected")
        window = self.launch("poster.seedcut")
        xdotool("windowsize", "--sync", window.id, 370, 740)
        window.rest()
        xdotool("key", "ctrl+e")
        geometry = xdotool("getwindowgeometry", "--shell", window.focus("^Export$"))
        self.assertLessEqual(int(dict(line.split("=") for line in geometry.split())["WIDTH"]), 370)
        window.choose_kind("^Export$", INK_MASKS)
        window.choose_file("^Export to a New Folder", "plates")
        window.wait_for("toast")
        plates, expected = (
            sorted((self.folder / name).iterdir()) for name in ("plates", "expected")
        )
        self.assertEqual(len(plates), 3)
        for plate, other in zip(plates, expected, strict=True):
            self.assert_same(plate, other)


if __name__ == "__main__":
    unittest.main()
