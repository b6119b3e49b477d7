import contextlib
import json
import os
import resource
import unittest

import cv2
import numpy as np
from fixtures import ScratchTest, disc, disc_photo, disc_seeds
from PIL import Image


class CutTest(ScratchTest):
    def test_mask_and_cutout(self):
        done = self.cli(
            "photo.png --seeds seeds.png --mask mask.png -o out.png --edge-width 0 --json"
        )
        mask, cutout = self.load("mask.png"), self.load("out.png")
        np.testing.assert_array_equal(mask, 255 * disc(320, 240))
        np.testing.assert_array_equal(cutout[..., 3], mask)
        np.testing.assert_array_equal(cutout[mask > 0, :3], disc_photo()[mask > 0])
        report = json.loads(done.stdout)
        self.assertIn(report["device"], ("cpu", "cuda"))
        self.assertGreaterEqual(report["energy"], 0)
        self.assertIn("cut", report["milliseconds"])

    def test_locality_zero_finds_look_alikes(self):
        photo = disc_photo()
        photo[200:230, 10:40] = photo[105:135, 145:175]
        self.save("two.png", photo)
        for locality, expected in ((1, 0), (0, 255)):
            self.cli(f"two.png --seeds seeds.png --mask mask.png --locality {locality}")
            self.assertEqual(self.load("mask.png")[215, 25], expected)

    def test_smoothness_changes_the_energy(self):
        self.save("rough.png", disc_photo(noise=90))
        low, high = (self.report(f"rough.png --seeds seeds.png --smoothness {x}") for x in (0, 5))
        self.assertLess(low["energy"], high["energy"])

    def test_transparent_source_pixels_are_background(self):
        for width, height in (320, 240), (2000, 1500):
            alpha = np.full((height, width), 200, np.uint8)
            alpha[:, width // 2 :] = 0
            self.save("half.png", np.dstack([disc_photo(width, height), alpha]))
            self.save("marks.png", disc_seeds(width, height))
            self.cli("half.png --seeds marks.png --mask mask.png -o out.png")
            self.assertEqual(self.load("mask.png")[:, width // 2 :].max(), 0)
            # The cut itself wavers along the last pixels.
            rows, columns = (
                slice(height // 3, -height // 3),
                slice(2 * width // 5, 31 * width // 64),
            )
            inside = self.load("out.png")[rows, columns]
            self.assertEqual(np.unique(inside[..., 3]).tolist(), [200], "no fade towards them")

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


class EdgeTest(ScratchTest):
    def test_soft_edge_is_the_default(self):
        self.save("soft.png", cv2.GaussianBlur(disc_photo(noise=4), (0, 0), 2))
        self.cli("soft.png --seeds seeds.png -o out.png --matte matte.png --mask mask.png")
        matte = self.load("matte.png")
        np.testing.assert_array_equal(self.load("out.png")[..., 3], matte)
        self.assertGreater(((matte > 30) & (matte < 225)).sum(), 1000)
        self.assertEqual(set(np.unique(self.load("mask.png"))), {0, 255})

    def test_box_alone(self):
        self.cli("photo.png --box 70,30,250,210 --mask mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))
        self.cli("photo.png --seeds seeds.png --box 0,0,160,240 --mask mask.png")
        self.assertEqual(self.load("mask.png")[:100, 160:].max(), 0)
        self.assert_refused("photo.png --box 400,0,500,9 --mask no.png", 2, "320×240")

    def test_imported_mask_stays_until_a_stroke_disagrees(self):
        start = disc(320, 240)
        start[190:230, 10:50] = True
        self.save("start.png", start)
        self.cli("photo.png --from-mask start.png --mask mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, start)
        correction = np.zeros((240, 320), np.uint8)
        correction[205:215, 20:40] = 2
        self.save("correction.png", correction)
        self.cli("photo.png --from-mask start.png --seeds correction.png --mask mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))

    def test_mask_files_read_alike(self):
        mask = disc(320, 240).astype(np.uint8)
        self.save("bits.png", mask > 0)
        self.save("ones.png", mask)
        self.save("deep.png", mask.astype(np.uint16) * 65535)
        self.save("rgb.png", np.dstack([mask * 255] * 3))
        self.save("alpha.png", np.dstack([disc_photo(), mask * 255]))
        self.save("soft.png", np.where(mask, 255, cv2.blur(mask * 120, (3, 3))).astype(np.uint8))
        self.cli("photo.png --seeds seeds.png --labels indexed.png")
        for name in ("bits", "ones", "deep", "rgb", "alpha", "soft", "indexed"):
            with self.subTest(name):
                self.cli(f"photo.png --from-mask {name}.png --mask mask.png")
                np.testing.assert_array_equal(self.load("mask.png"), 255 * mask)
        self.assert_refused("photo.png --from-mask photo.png -o no.png", 1, "middle tones")

    def test_invert_grow_and_holes(self):
        holed = disc_photo()
        holed[70:95, 145:175] = holed[5:30, 5:35]
        self.save("holed.png", holed)
        for options, pixel, expected in (
            ("", (82, 160), 0),
            ("--fill-holes", (82, 160), 255),
            ("--invert", (5, 5), 255),
            ("--grow 6", (120, 236), 255),
            ("--grow -6", (120, 228), 0),
        ):
            self.cli(f"holed.png --seeds seeds.png --locality 0 --mask mask.png {options}")
            self.assertEqual(self.load("mask.png")[pixel], expected, options)

    def test_crop_on_a_color(self):
        self.cli("photo.png --seeds seeds.png --edge-width 0 --crop --background 00ff80 -o out.png")
        self.assertEqual(self.load("out.png").shape, (143, 143, 3))
        self.assertEqual(list(self.load("out.png")[0, 0]), [0, 255, 128])

    def test_labels_and_coco(self):
        self.cli("photo.png --seeds seeds.png --invert --labels labels.png --coco coco.json")
        np.testing.assert_array_equal(self.load("labels.png"), ~disc(320, 240))
        try:
            from pycocotools.coco import COCO
        except ImportError:
            self.skipTest("pycocotools is missing")
        with contextlib.redirect_stdout(None):
            coco = COCO(self.folder / "coco.json")
        np.testing.assert_array_equal(coco.annToMask(coco.anns[1]), ~disc(320, 240))
        self.assertEqual(coco.anns[1]["area"], (~disc(320, 240)).sum())


class DenoiseTest(ScratchTest):
    def test_every_method_helps_unasked(self):
        clean = disc_photo(noise=0).astype(float)
        for method in ("diffusion", "tv-flow", "tv", "dct", "bm3d"):
            report = self.report(f"photo.png --denoise {method} --sigma auto -o out.png")
            self.assertAlmostEqual(report["denoise"]["noise"], 8.9, delta=0.6)
            self.assertLess((self.load("out.png") - clean).std(), 7, method)

    def test_shown_settings_repeat_the_result(self):
        shown = self.report("photo.png --denoise tv -o auto.png")["denoise"]
        flags = " ".join(
            f"--{key} {shown[key]}" for key in ("lambda", "timestep", "steps", "chroma")
        )
        self.cli(f"photo.png --denoise tv {flags} -o typed.png")
        self.assert_same("auto.png", "typed.png")

    def test_refusals(self):
        for options, word in (
            ("--denoise diffusion --lambda 2 --timestep 0.2", "0.1176"),
            ("--denoise tv-flow --lambda 0.6 --timestep 0.3", "0.125"),
            ("--denoise diffusion --timestep 1.9", "unstable"),
            ("--denoise tv --sigma 5", "--sigma"),
            ("--denoise dct --lambda 1", "--lambda"),
            ("--lambda 1", "--denoise"),
            ("--denoise median", "tv-flow"),
        ):
            with self.subTest(options):
                self.assert_refused(f"photo.png -o out.png {options}", 2, word)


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
            ("empty.png", "file is empty"),
            ("text.png", "not an image"),
            ("folder.png", "is a folder"),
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

    def test_device_failure_loses_nothing(self):
        command = "photo.png --seeds seeds.png --denoise tv --colors 5 -o"
        self.cli(f"{command} expected.png --device cpu")
        done = self.cli(f"{command} out.png", env={**os.environ, "SEEDCUT_FAULT": "30"})
        has_gpu = "cuda" in self.cli("--list-devices").stdout
        self.assertEqual("The CPU takes over" in done.stderr, has_gpu)
        self.assert_same("out.png", "expected.png")
        failing = {**os.environ, "SEEDCUT_FAULT": "30"}
        done = self.cli(f"{command} no.png --device cpu", env=failing, status=1)
        self.assertIn("Not enough memory", done.stderr)

    def test_cuda_does_not_fall_back(self):
        devices = self.cli("--list-devices").stdout
        self.assertIn("cpu", devices)
        self.cli("photo.png -o out.png --device cuda", status=0 if "cuda" in devices else 1)


if __name__ == "__main__":
    unittest.main()
