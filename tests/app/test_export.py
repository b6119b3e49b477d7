"""Sizes, backgrounds, qualities and presets, through the command line."""

import io
import os
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import tifffile
from fixtures import ScratchTest, disc, disc_photo
from PIL import Image, ImageCms

CUT = "photo.png --seeds seeds.png"
BLUE = (60, 110, 150)


def bounds(mask):
    """Left, top, right and bottom; the last two lie outside."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


class ExportTest(ScratchTest):
    def export(self, command, name="out.png"):
        self.cli(f"{command} -o {name}")
        return self.load(name)

    def assert_near(self, actual, expected, tolerance=1):
        np.testing.assert_allclose(np.array(actual, float), expected, atol=tolerance, rtol=0)


class FrameTest(ExportTest):
    def test_sizes(self):
        for options, shape in {
            "--size 160x120": (120, 160, 3),
            "--size 100x": (75, 100, 3),
            "--size x480": (480, 640, 3),
            "--size 100X100": (100, 100, 4),
            "--size 100×75": (75, 100, 3),
            "--size 100x75px": (75, 100, 3),
            "--margin 10%": (300, 380, 4),
            "--size 1x1": (1, 1, 3),
            "--aspect 1:1": (320, 320, 4),
            "--aspect 2 --size 100x": (50, 100, 4),
        }.items():
            with self.subTest(options):
                self.assertEqual(self.export(f"photo.png {options}").shape, shape)

    def test_the_margin_is_a_share_of_the_shorter_side(self):
        alpha = self.export(f"{CUT} --edge-width 0 --size 500x400 --margin 10")[..., 3]
        self.assert_near(bounds(alpha > 127), (90, 40, 410, 360), 2)
        alpha = self.export(f"{CUT} --edge-width 0 --margin 10")[..., 3]
        self.assert_near(bounds(alpha), (18, 18, 161, 161))
        self.assert_near(alpha.shape, (179, 179))

    def test_resampling_is_in_linear_light(self):
        self.save("checks.png", (np.indices((64, 64)).sum(0) % 2 * 255).astype(np.uint8))
        self.assert_near(self.export("checks.png --size 16x16")[2:-2, 2:-2], 188)

    def test_hidden_colors_do_not_bleed(self):
        pixels = np.where(disc(90, 90)[..., None], (255, 0, 0, 255), (0, 255, 0, 0))
        self.save("disc.png", pixels.astype(np.uint8))
        for size in (31, 200):
            scaled = self.export(f"disc.png --size {size}x")
            self.assertTrue(((scaled[..., 3] > 0) & (scaled[..., 3] < 255)).any())
            self.assert_near(scaled[scaled[..., 3] > 0][:, :3] - (255, 0, 0), 0)

    def test_depth_profile_and_scale_are_kept(self):
        self.save("deep.png", np.full((40, 60), 12345, np.uint16))
        self.cli("deep.png --pixel-size 2um --size 30x -o small.tif")
        self.assert_near(tifffile.imread(self.folder / "small.tif"), 12345, 3)
        self.cli("small.tif --box 0,0,30,20 --from-mask small.tif --measurements table.csv")
        self.assertIn(b",um,9600,", self.read("table.csv"))

        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        self.save("tagged.png", disc_photo(), icc_profile=profile)
        self.cli("tagged.png --size 50x -o out.png")
        self.assertEqual(Image.open(io.BytesIO(self.read("out.png"))).info["icc_profile"], profile)

    def test_a_map_stays_where_it_is(self):
        tags = [(33550, "d", 3, (2, 2, 0)), (33922, "d", 6, (0, 0, 0, 1000, 5000, 0))]
        tifffile.imwrite(self.folder / "map.tif", disc_photo(), extratags=tags)
        self.cli("map.tif --size 160x160 -o out.tif")
        with tifffile.TiffFile(self.folder / "out.tif") as file:
            scale, tie = (file.pages[0].tags[tag].value for tag in (33550, 33922))
        self.assertEqual(scale[:2], (4, 4))
        self.assertEqual((tie[3] - 4 * tie[0], tie[4] + 4 * tie[1]), (1000, 5080))

    def test_a_poster_keeps_its_inks(self):
        self.cli(f"{CUT} --colors 3 --save-palette inks.hex")
        inks = {
            tuple(bytes.fromhex(ink.decode().lstrip("#"))) for ink in self.read("inks.hex").split()
        }
        self.cli(f"{CUT} --colors 3 --size 77x --margin 5 --background 00ff00 -o out.gif")
        with Image.open(self.folder / "out.gif") as image:
            colors = {color for _, color in image.convert("RGB").getcolors()}
        self.assertIn((0, 255, 0), colors)
        self.assertLessEqual(colors, {*inks, (0, 255, 0)})

    def test_svg_has_the_frame(self):
        self.cli(f"{CUT} --size 500x400 --margin 10 --background 102030 -o out.svg")
        root = ElementTree.fromstring(self.read("out.svg"))
        self.assertEqual((root.get("width"), root.get("height")), ("500", "400"))
        self.assertIn(b"#102030", self.read("out.svg"))
        self.assertIn("no shadow", self.cli(f"{CUT} --shadow -o out.svg").stderr)

    def test_refusals(self):
        for options, word in {
            "--size 100": "2000x1500",
            "--size 0x10": "--size",
            "--size axb": "--size",
            "--aspect 0:1": "4:3",
            "--aspect 1:1 --size 10x20": "--aspect",
            "--margin 50": "--margin",
            "--background missing.jpg": "missing.jpg",
            "--background ffffff --blur 2": "--background blur",
            "--quality 50": "JPEG",
            "--preset nothing": "nothing",
        }.items():
            with self.subTest(options):
                self.assert_refused(f"{CUT} {options} -o out.png", 2, word)
        self.assert_refused(f"{CUT} --size 10x10 --mask out.png", 2, "--size", "--output")
        self.assert_refused(f"{CUT} --size 60000x60000 -o out.png", 1, "out.png")


class BackgroundTest(ExportTest):
    def test_a_color_fills_the_frame(self):
        picture = self.export(f"{CUT} --size 200x100 --margin 5 --background 102030")
        self.assertEqual(picture.shape, (100, 200, 3))
        self.assertTrue((picture[:, :50] == (16, 32, 48)).all())
        self.assert_near(picture[40:60, 90:110].mean((0, 1)), (200, 70, 60), 3)

    def test_the_blur_has_no_halo(self):
        picture = self.export(f"{CUT} --background blur --blur 4")
        distance = np.hypot(*(np.indices((240, 320)) - np.array([120, 160])[:, None, None]))
        self.assert_near(picture[(distance > 75) & (distance < 90)] - np.array(BLUE), 0, 6)
        np.testing.assert_array_equal(picture[distance < 60], disc_photo()[distance < 60])

    def test_a_picture_covers_the_frame(self):
        halves = np.zeros((50, 200, 3), np.uint8)
        halves[:, 100:] = (0, 255, 0)
        self.save("wall.png", halves)
        picture = self.export(f"{CUT} --background wall.png")
        self.assertEqual((*picture[5, 5], *picture[-5, -5]), (0, 0, 0, 0, 255, 0))
        self.assertEqual(tuple(picture[120, 160]), tuple(disc_photo()[120, 160]))
        self.assert_refused(f"{CUT} --background wall.png -o wall.png", 2, "overwrite")
        self.write("text.png", "no picture")
        self.assert_refused(f"{CUT} --background text.png -o other.png", 1, "text.png")

    def test_the_shadow_falls_below(self):
        picture = self.export(f"{CUT} --background ffffff --shadow")
        self.assertLess(picture[195, 160, 0] + 30, picture[45, 160, 0])
        self.assertEqual(tuple(picture[5, 5]), (255, 255, 255))
        alone = self.export(f"{CUT} --shadow --crop")
        self.assertLessEqual(max(alone[-1, :, 3].max(), alone[:, 0, 3].max()), 1)
        self.assertGreater(alone.shape[0], 160)

    def test_grey_on_a_color(self):
        self.save("grey.png", disc_photo()[..., 0])
        picture = self.export("grey.png --seeds seeds.png --size 100x --background ff0000")
        self.assertEqual(tuple(picture[0, 0]), (255, 0, 0))


class QualityTest(ExportTest):
    def reread(self, name):
        return self.export(name, "back.png").astype(float)

    def test_lower_qualities_are_smaller_and_further(self):
        for extension in ("jpg", "webp", "avif", "jxl"):
            with self.subTest(extension):
                sizes, errors = [], []
                for quality in (30, 95):
                    self.cli(f"photo.png --quality {quality} -o out.{extension}")
                    sizes.append(len(self.read(f"out.{extension}")))
                    errors.append(abs(self.reread(f"out.{extension}") - disc_photo()).mean())
                self.assertLess(2 * sizes[0], sizes[1])
                self.assertLess(errors[1], errors[0])
                self.assertLess(errors[0], 10)

    def test_lossy_files_keep_alpha(self):
        alpha = self.export(CUT)[..., 3]
        for extension in ("webp", "avif", "jxl"):
            self.cli(f"{CUT} --quality 80 -o out.{extension}")
            self.assertLess(abs(self.reread(f"out.{extension}")[..., 3] - alpha).mean(), 1)

    def test_a_stored_quality_is_its_formats_alone(self):
        self.cli("photo.png --quality 20 -o first.jpg --save-project work.seedcut")
        self.cli("work.seedcut -o second.jpg")
        self.assertEqual(self.read("first.jpg"), self.read("second.jpg"))
        np.testing.assert_array_equal(self.export("work.seedcut", "out.webp"), disc_photo())


class PresetTest(ExportTest):
    LOOK = "--size 120x100 --margin 8 --background 336699 --shadow"

    def store(self, text):
        path = Path(os.environ["XDG_CONFIG_HOME"], "seedcut", "presets.ini")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)

    def test_a_recipe_serves_a_batch(self):
        self.cli(f"{CUT} {self.LOOK} --quality 60 -o first.webp --save-project shop.seedcut")
        self.cli(f"{CUT} --recipe shop.seedcut --output-dir out")
        self.assertEqual(self.read("out/photo.webp"), self.read("first.webp"))
        plain = "--size auto --no-crop --margin 0 --background none --no-shadow"
        np.testing.assert_array_equal(self.export(f"shop.seedcut {plain}"), self.export(CUT))

    def test_a_crop_and_a_color_alone_stay_out_of_the_project(self):
        self.cli(f"{CUT} --crop --background ffffff -o small.jpg --save-project work.seedcut")
        np.testing.assert_array_equal(self.export("work.seedcut"), self.export(CUT))

    def test_a_project_finds_its_background_after_a_move(self):
        self.save("wall.png", disc_photo(50, 50))
        first = self.export(f"{CUT} --background wall.png --save-project work.seedcut")
        (self.folder / "moved").mkdir()
        for name in ("photo.png", "wall.png", "work.seedcut"):
            (self.folder / name).rename(self.folder / "moved" / name)
        np.testing.assert_array_equal(self.export("moved/work.seedcut"), first)
        (self.folder / "moved/wall.png").unlink()
        self.assert_refused("moved/work.seedcut -o lost.png", 1, "wall.png")
        self.cli("moved/work.seedcut --mask mask.png")

    def test_named_presets_as_editors_save_them(self):
        text = (
            "# For the shop\n[Café]\nformat=jpg\nquality = 60\nwidth=120\nheight=100\ncrop=1\n"
            "margin=8\nbackground=1\nbackground-color=#336699\nshadow=1\n"
        )
        self.cli(f"{CUT} {self.LOOK} --quality 60 -o expected.jpg")
        for encoding, end in (("utf-8", "\n"), ("utf-8-sig", "\r\n")):
            self.store(text.replace("\n", end).encode(encoding))
            self.cli(f"{CUT} --preset Café --output-dir {encoding}")
            self.assertEqual(self.read(f"{encoding}/photo.jpg"), self.read("expected.jpg"))
        self.assertEqual(self.export(f"{CUT} --preset Café --size 60x").shape[1], 60)

    def test_a_wrong_preset_is_named(self):
        self.store(b"[shop]\nwidht=100\n")
        self.assert_refused(f"{CUT} --preset shop -o out.png", 1, "presets.ini", "widht")


if __name__ == "__main__":
    unittest.main()
