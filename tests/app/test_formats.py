import io
import json
import os
import re
import struct
import unittest
import zlib

import cv2
import numpy as np
from fixtures import ScratchTest, disc, disc_photo
from PIL import Image, ImageCms, ImageOps

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


class FormatTest(ScratchTest):
    def samples(self, name):
        """At full depth, which Pillow lacks for color."""
        return cv2.imread(str(self.folder / name), cv2.IMREAD_UNCHANGED)

    def info(self, name):
        with Image.open(self.folder / name) as image:
            image.load()
            return image.info.get("icc_profile"), image.getexif()


class SampleFilesTest(FormatTest):
    def test_sizes_depths_alpha_and_profiles(self):
        table = self.data("formats/SOURCES.md").read_text()
        rows = re.findall(
            r"^\| (\w+/\S+) \|.*?\| (\d+)x(\d+) \| (\d+)(.*?)\| (\w+).*?\| (.*?) \|", table, re.M
        )
        self.assertGreater(len(rows), 25)
        for name, width, height, depth, space, alpha, profile in rows:
            with self.subTest(name):
                self.cli(self.data(f"formats/{name}"), "-o", "out.png")
                pixels = np.atleast_3d(self.samples("out.png"))
                self.assertEqual(pixels.shape[:2], (int(height), int(width)))
                self.assertEqual(pixels.itemsize, 1 if int(depth) <= 8 else 2)
                self.assertEqual(pixels.shape[2] == 4, alpha == "yes")
                has_profile = not profile.startswith("no") and "CMYK" not in space
                self.assertEqual(bool(self.info("out.png")[0]), has_profile)

    def test_lossless_files_keep_their_samples(self):
        patterns = "pngsuite/*.png", "tiff/[!m]*", "tiff/mini*", "other/*.p?m", "other/*.bmp"
        sources = [path for pattern in patterns for path in self.data("formats").glob(pattern)]
        self.assertGreater(len(sources), 110)
        self.cli(*[p for p in sources if p.suffix == ".png"], "--output-dir", "out")
        self.cli(
            *[p for p in sources if p.suffix != ".png"], "--output-dir", "out", "--format", "tif"
        )
        for source in sources:
            with self.subTest(source.name):
                expected, found = (
                    self.samples(source),
                    self.samples(next(self.folder.glob(f"out/{source.stem}.*"))),
                )

                # OpenCV ignores a grey file's transparent color.
                found = found[..., 0] if found.ndim > expected.ndim else found
                np.testing.assert_array_equal(found, expected)

    def test_orientations(self):
        sources = list(self.data("formats/orientation").glob("*.jpg"))
        self.assertTrue(sources)
        for source in sources:
            self.cli(source, "-o", "out.png")
            with Image.open(source) as image:
                np.testing.assert_allclose(
                    self.load("out.png"), ImageOps.exif_transpose(image), atol=1
                )

    def test_colors(self):
        self.cli(self.data("formats/jpeg/Channel_digital_image_CMYK_color.jpg"), "-o", "out.png")
        np.testing.assert_allclose(self.load("out.png").mean(axis=(0, 1)), (128, 133, 123), atol=2)
        self.cli(
            self.data("formats/other/pizza-rgb8-displayp3-vp8x.webp"), "--srgb", "-o", "out.tif"
        )
        twin = self.load(self.data("formats/jpeg/pizza-progressive.jpg"))
        self.assertLess(np.abs(self.load("out.tif") - twin.astype(int)).mean(), 1.5)
        self.cli(self.data("formats/other/RGBA_10__29x100.heif"), "-o", "out.png")
        self.assertGreater(self.samples("out.png")[..., 3].max(), 65000)

    def test_profile_is_kept_or_converted(self):
        source = self.data("formats/jpeg/sample.jpg")
        for name in ("out.png", "out.tif", "out.jpg", "out.webp"):
            self.cli(source, "--denoise", "tv", "-o", name)
            self.assertEqual(self.info(name)[0], self.info(source)[0])
        with Image.open(source) as image:
            expected = ImageCms.profileToProfile(
                image, io.BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB")
            )
        self.cli(source, "--srgb", "-o", "out.png")
        self.assertIsNone(self.info("out.png")[0])
        np.testing.assert_allclose(self.load("out.png"), expected, atol=2)

    def test_pages(self):
        source = self.data("formats/tiff/multipage.tiff")
        self.assertIn("3 pages", self.cli(source, "-o", "out.png").stderr)
        self.cli(source, "--page", "3", "--save-project", "page.seedcut")
        self.assertEqual(self.report("page.seedcut")["width"], 20)
        self.assertIn("no page 4", self.cli(source, "--page", "4", "--json", status=1).stderr)

    def test_truncated_files(self):
        files = self.data("formats").glob("[jto][pit]*/*")
        sources = [path for path in files if path.name != "multipage.tiff"]
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.name):
                self.write("half", source.read_bytes()[: source.stat().st_size // 2])
                self.assert_refused("half -o out.png", 1, "truncated")


class MadeFilesTest(FormatTest):
    def test_rotation_and_location_stay_behind(self):
        exif = Image.Exif()
        exif.update({ORIENTATION: 6, MAKE: "Maker", GPS: {1: "N", 2: (52.0, 31.0, 12.0)}})
        self.save("turned.jpg", np.rot90(disc_photo()), exif=exif, quality=95)
        for name in ("out.png", "out.jpg", "out.webp"):
            self.cli(f"turned.jpg --seeds seeds.png -o {name} --mask mask.png")
            self.assertEqual(dict(self.info(name)[1]), {MAKE: "Maker"})
            self.cli(f"turned.jpg --keep-location -o {name}")
            self.assertEqual(self.info(name)[1].get_ifd(GPS)[1], "N")
        self.assertEqual(self.info("mask.png"), (None, {}))
        self.assertGreater(((self.load("mask.png") > 0) == disc(320, 240)).mean(), 0.995)

    def test_deep_samples_with_alpha_are_exact(self):
        pixels = np.random.default_rng(1).integers(0, 65536, (31, 45, 4), np.uint16)
        cv2.imwrite(str(self.folder / "deep.png"), pixels)
        self.cli("deep.png -o between.tif")
        self.cli("between.tif -o out.png")
        np.testing.assert_array_equal(self.samples("out.png"), pixels)

    def test_narrow_range(self):
        grey = disc_photo(noise=25)[..., 0]
        self.save(
            "narrow.png", np.interp(grey, (grey.min(), grey.max()), (300, 700)).astype(np.uint16)
        )
        done = self.cli("narrow.png --seeds seeds.png --mask mask.png")
        self.assertIn("300 to 700", done.stderr)
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))
        self.cli("narrow.png --denoise dct -o out.tif")
        before, after = self.samples("narrow.png")[:40], self.samples("out.tif")[:40]
        self.assertAlmostEqual(after.mean(), before.mean(), delta=2)
        self.assertLess(after.std(), before.std() / 3)

    def test_nan_does_not_spread(self):
        pixels = disc_photo()[..., 0].astype(np.float32) / 255
        pixels[5, 5:8] = np.nan, np.inf, -np.inf
        self.save("float.tif", pixels)
        self.assertIn("NaN or infinite (3)", self.cli("float.tif --denoise tv -o out.tif").stderr)
        self.assertTrue(np.isfinite(self.load("out.tif")).all())

    def test_pnm_maximum_and_byte_order(self):
        self.write("a.pgm", b"P5 # note\n3 1 1000\n" + struct.pack(">3H", 0, 200, 1000))
        self.write("b.pgm", "P2\n3 1\n15\n0 3 15\n")
        for name, expected in (("a.pgm", [0, 13107, 65535]), ("b.pgm", [0, 51, 255])):
            self.cli(f"{name} -o out.png")
            self.assertEqual(list(self.samples("out.png")[0]), expected)

    def test_longest_side(self):
        for shape in ((65535, 2), (2, 65535)):
            self.save("long.png", np.random.default_rng(1).integers(0, 256, shape, np.uint8))
            self.cli("long.png --box 0,0,40000,40000 --denoise dct --colors 3 -o out.png")
            self.assertEqual(self.load("out.png").shape[:2], shape)

    def test_too_large_is_refused_from_the_header(self):
        png, jpeg = bytearray(self.read("photo.png")), io.BytesIO()
        png[16:24] = struct.pack(">2I", 70000, 10)
        png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
        Image.new("L", (8, 8)).save(jpeg, "JPEG")
        huge_jpeg = jpeg.getvalue().replace(b"\x08\x00\x08\x00\x08", b"\x08\xea\x60\xea\x60", 1)
        for contents, words in (
            (png, ("70000×10", "65535")),
            (huge_jpeg, ("60000×60000", "500 megapixels")),
            (b"P6 30000 30000 255 ", ("500 megapixels",)),
        ):
            self.write("huge", contents)
            self.assert_refused("huge -o out.png", 1, *words)

    def test_odd_names(self):
        for name in ("a b é.JPG", "x[Q=1].png", "-dash", "<b>&amp;", os.fsdecode(b"\xff\xfe.png")):
            with self.subTest(ascii(name)):
                self.write(name, self.read("photo.png"))
                done = self.cli("--json", f"--save-project={name}.seedcut", "--", name)
                shown = os.fsencode(name).decode(errors="backslashreplace")
                self.assertEqual(json.loads(done.stdout)["input"], shown)
                self.cli(f"--output={name}.png", "--", f"{name}.seedcut")
                self.assert_same(f"{name}.png", "photo.png")

    def test_decimal_comma(self):
        outputs = []
        for locale in ({}, self.locale("de_DE")):
            environment = {**os.environ, **locale}
            self.cli(
                "photo.png --seeds seeds.png --smoothness 0.5 --denoise tv --lambda 0.25"
                " --save-project a.seedcut",
                env=environment,
            )
            done = self.cli("a.seedcut -o a.png --histogram a.csv --json", env=environment)
            self.assertEqual(json.loads(done.stdout)["denoise"]["lambda"], 0.25)
            outputs.append([self.read(name) for name in ("a.seedcut", "a.png", "a.csv")])
        self.assertEqual(*outputs)


if __name__ == "__main__":
    unittest.main()
