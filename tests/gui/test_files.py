import io
import shutil
import subprocess
import unittest

import numpy as np
from driver import xdotool
from fixtures import WindowTest, disc, disc_photo
from PIL import Image, ImageCms

XCLIP = ["xclip", "-selection", "clipboard", "-target"]
ORIENTATION_TAG = 0x0112
MOST_DRAGS = 15


class OpeningTest(WindowTest):
    def test_bad_file_leaves_the_document(self):
        (self.folder / "bad.png").write_text("not an image")
        window = self.launch()
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "photo.png")
        window.settle()
        window.focus("Seedcut$")
        window.draw([(150, 120), (170, 120)])
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "bad.png")
        self.assertIn("not an image", window.wait_for("error")["text"])
        window.answer("Could Not Open", "Escape")
        window.rest()
        window.focus("Seedcut$")
        window.export("ctrl+m", "mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))

    def test_damaged_file_opens_on_request(self):
        self.save("whole.jpg", disc_photo(), quality=95)
        self.write("damaged.jpg", self.read("whole.jpg")[:20000])
        window = self.launch()
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "damaged.jpg")
        window.answer("Could Not Open", "alt+o")
        self.assertIn("damaged", window.wait_for("toast")["text"])
        window.settle()
        window.focus("Seedcut$")
        window.export("ctrl+e", "out.jxl")
        self.cli("out.jxl -o out.png")
        self.cli("whole.jpg -o whole.png")
        np.testing.assert_array_equal(self.load("out.png")[:30], self.load("whole.png")[:30])

    def test_sample(self):
        window = self.launch()
        xdotool("key", "alt+t")
        window.settle()
        window.export("ctrl+m", "mask.png")
        self.assertAlmostEqual((self.load("mask.png") > 0).mean(), 0.22, delta=0.05)

    def paste(self, name, target):
        if not shutil.which("xclip"):
            self.skipTest("xclip is missing")
        owner = subprocess.Popen(
            [*XCLIP, target, "-quiet", self.folder / name], stderr=subprocess.PIPE, text=True
        )
        self.enterContext(owner)
        self.addCleanup(owner.kill)
        self.assertIn("Waiting", owner.stderr.readline())
        window = self.launch()
        window.wait_for("clipboard", lambda offer: target in offer["text"])
        xdotool("key", "ctrl+v")
        return window

    def test_empty_paste(self):
        self.write("empty", "")
        for target in ("image/png", "text/uri-list"):
            window = self.paste("empty", target)
            self.assertIn("holds no image", window.wait_for("toast")["text"])
            self.assertEqual(xdotool("getwindowname", window.id).strip(), "Seedcut")
            window.kill()

    def test_paste_keeps_profile_and_orientation(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        exif = Image.Exif()
        exif[ORIENTATION_TAG] = 6
        self.save("turned.jpg", disc_photo(), exif=exif, icc_profile=profile)
        window = self.paste("turned.jpg", "image/jpeg")
        window.settle()
        window.export("ctrl+e", "pasted.png")
        with Image.open(self.folder / "pasted.png") as pasted:
            self.assertEqual(pasted.size, (240, 320))
            self.assertEqual(pasted.info["icc_profile"], profile)

    def test_paste_and_copy(self):
        window = self.paste("photo.png", "image/png")
        window.settle()
        window.draw([(150, 120), (170, 120)])
        xdotool("key", "ctrl+c")
        window.wait_for("toast", lambda toast: toast["text"].startswith("Copied"))
        png = subprocess.check_output([*XCLIP, "image/png", "-out"])
        copied = np.array(Image.open(io.BytesIO(png)))
        self.assertEqual(list(copied[100, 160]), [*disc_photo()[100, 160], 255])
        np.testing.assert_allclose(copied[10, 10], (200, 70, 60, 0), atol=40)
        self.assertEqual(copied[10, 10, 3], 0)
        window.save("pasted.seedcut")
        self.cli("pasted.seedcut -o replay.png")
        np.testing.assert_array_equal(self.load("replay.png"), copied)

    @unittest.skipUnless(shutil.which("drag-source"), "drag-source is missing")
    def test_drop(self):
        window = self.launch()
        source = subprocess.Popen(["drag-source", self.folder / "photo.png"])
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        window.focus("Drag Source")
        # Two busy programs may not have agreed on the drop when the button comes up.
        for _ in range(MOST_DRAGS):
            xdotool("sleep", 0.5, "mousemove", 50, 50, "mousedown", 1)
            for step in range(1, 9):
                xdotool("sleep", 0.15, "mousemove", 50 + 40 * step, 50 + 30 * step)
            xdotool("sleep", 0.3, "mouseup", 1, "sleep", 1)
            window.catch_up()
            if any(event["kind"] == "edit" for event in window.events):
                break
        window.current("frame", lambda frame: frame["draft"] == "0")
        self.assertIn("photo.png", xdotool("getwindowname", window.id))


if __name__ == "__main__":
    unittest.main()
