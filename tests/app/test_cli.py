import json
import resource
import unittest

import numpy as np
from fixtures import ScratchTest, disc, disc_photo, disc_seeds
from PIL import Image


class CutTest(ScratchTest):
    def test_mask_and_cutout(self):
        done = self.cli("photo.png --seeds seeds.png --mask mask.png -o out.png --json")
        mask, cutout = self.load("mask.png"), self.load("out.png")
        np.testing.assert_array_equal(mask, 255 * disc(320, 240))
        np.testing.assert_array_equal(cutout, np.dstack([disc_photo(), mask]))
        report = json.loads(done.stdout)
        self.assertIn(report["device"], ("cpu", "cuda"))
        self.assertGreater(report["energy"], 0)
        self.assertIn("cut", report["milliseconds"])

    def test_locality_zero_finds_look_alikes(self):
        photo = disc_photo()
        photo[200:230, 10:40] = photo[105:135, 145:175]
        self.save("two.png", photo)
        for locality, expected in ((1, 0), (0, 255)):
            self.cli(f"two.png --seeds seeds.png --mask mask.png --locality {locality}")
            self.assertEqual(self.load("mask.png")[215, 25], expected)

    def test_smoothness_changes_the_energy(self):
        low, high = (
            json.loads(self.cli(f"photo.png --seeds seeds.png --json --smoothness {value}").stdout)
            for value in (0, 5)
        )
        self.assertLess(low["energy"], high["energy"])

    def test_transparent_source_pixels_are_background(self):
        alpha = np.full((240, 320), 200, np.uint8)
        alpha[:, 160:] = 0
        self.save("half.png", np.dstack([disc_photo(), alpha]))
        self.cli("half.png --seeds seeds.png --mask mask.png -o out.png")
        self.assertEqual(self.load("mask.png")[:, 160:].max(), 0)
        self.assertEqual(self.load("out.png")[110, 140, 3], 200)

    def test_stroke_files_read_alike(self):
        seeds = disc_seeds()
        green_red = np.array([(0, 0, 0, 0), (0, 255, 0, 255), (255, 0, 0, 255)], np.uint8)
        self.save("layer.png", green_red[seeds])
        self.save("on-black.png", green_red[seeds][..., :3])
        self.save("rgb.png", np.dstack([seeds] * 3))
        self.save("deep.png", seeds.astype(np.uint16) * 257)
        for name, indices, palette in (
            ("voc.png", seeds, [0, 0, 0, 128, 0, 0, 0, 128, 0]),
            ("greys.png", seeds, [0, 0, 0, 255, 255, 255, 90, 90, 90]),
            ("red-first.png", (3 - seeds) % 3, [0, 0, 0, 255, 0, 0, 0, 255, 0]),
        ):
            indexed = Image.fromarray(indices)
            indexed.putpalette(palette)
            indexed.save(self.folder / name)
        self.cli("photo.png --seeds seeds.png --mask expected.png")
        for name in ("layer", "on-black", "rgb", "deep", "voc", "greys", "red-first"):
            with self.subTest(name):
                self.cli(f"photo.png --seeds {name}.png --mask mask.png")
                self.assert_same("mask.png", "expected.png")

    def test_format_without_alpha_is_put_on_white(self):
        self.assertIn("white", self.cli("photo.png --seeds seeds.png -o out.jpg").stderr)
        self.assertGreater(self.load("out.jpg")[5, 5].min(), 250)

    def test_without_strokes_the_file_is_converted(self):
        for name in ("out.tif", "out.WEBP", "out.png"):
            self.cli(f"photo.png -o {name}")
            self.assert_same(name, "photo.png")


class RefusalTest(ScratchTest):
    def test_background_strokes_alone(self):
        self.save("lonely.png", disc_seeds() & 2)
        self.assert_refused("photo.png --seeds lonely.png -o out.png", 1, "no object stroke")

    def test_wrong_usage(self):
        cut = "photo.png --seeds seeds.png -o out.png"
        for command, word in (
            ("--bogus", "--bogus"),
            ("photo.png", "-o"),
            ("photo.png -o out.xyz", ".png"),
            ("photo.png -o photo.png", "overwrite"),
            ("photo.png --mask mask.png", "--mask"),
            ("photo.png -o out.png --smoothness 2", "--smoothness"),
            (f"{cut} --mask out.png", "Two outputs"),
            (f"{cut} --mask mask.jpg", "PNG"),
            (f"{cut} --smoothness -1", "range"),
            (f"{cut} --locality nan", "not a number"),
            (f"{cut} --device tpu", "tpu"),
        ):
            with self.subTest(command):
                self.assert_refused(command, 2, word)

    def test_unreadable_inputs(self):
        self.save("whole.jpg", disc_photo())
        (self.folder / "empty.png").touch()
        (self.folder / "text.png").write_text("not an image")
        (self.folder / "folder.png").mkdir()
        for name, source in (("half.jpg", "whole.jpg"), ("half.png", "photo.png")):
            contents = (self.folder / source).read_bytes()
            (self.folder / name).write_bytes(contents[: len(contents) // 2])
        for name, cause in (
            ("missing.png", "No such file"),
            ("empty.png", "empty"),
            ("text.png", "not an image"),
            ("folder.png", "folder"),
            ("half.jpg", "truncated"),
            ("half.png", "truncated"),
        ):
            with self.subTest(name):
                self.assert_refused(f"{name} -o out.png", 1, name, cause)

    def test_wrong_stroke_files(self):
        self.save("small.png", disc_seeds(100, 80))
        self.save("mask.png", disc_seeds() * 100)
        self.assert_refused("photo.png --seeds small.png -o out.png", 1, "100×80", "320×240")
        self.assert_refused("photo.png --seeds mask.png -o out.png", 1, "mask.png", "200")

    def test_failed_run_leaves_no_output(self):
        self.assert_refused("photo.png --seeds seeds.png -o a.png --mask no/b.png", 1, "no/b.png")

    def test_failed_write_leaves_the_old_file(self):
        (self.folder / "out.png").write_text("old")
        done = self.cli(
            "photo.png -o out.png --device cpu",
            status=1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
        self.assertIn("File too large", done.stderr)
        self.assertEqual((self.folder / "out.png").read_text(), "old")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_cuda_does_not_fall_back(self):
        devices = self.cli("--list-devices").stdout
        self.assertIn("cpu", devices)
        self.cli("photo.png -o out.png --device cuda", status=0 if "cuda" in devices else 1)


if __name__ == "__main__":
    unittest.main()
