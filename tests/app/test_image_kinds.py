import struct
import unittest
import zlib

import cv2
import numpy as np
from fixtures import disc, disc_photo
from image_fixtures import HEIGHT, WIDTH, ImageFileTest, noise, with_chunks
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms


class ColorTest(ImageFileTest):
    def shown(self, color, **chunks):
        """In sRGB, both when converted at once and after a trip through each format."""
        self.save("plain.png", np.full((8, 8, 3), color, np.uint8))
        self.write("in.png", with_chunks(self.read("plain.png"), **chunks))
        self.notes = self.cli("in.png --srgb -o shown.png").stderr
        for name in ("out.png", "out.webp", "out.jxl"):
            self.cli(f"in.png -o {name}")
            self.cli(f"{name} --srgb -o again.png")
            assert_allclose(self.load("again.png"), self.load("shown.png"), atol=1, err_msg=name)
        return self.load("shown.png")[0, 0]

    def test_gamma(self):
        linear = struct.pack(">I", 100000)
        assert_allclose(self.shown(128, gAMA=linear), 188, atol=1)
        assert_array_equal(self.shown(128, gAMA=struct.pack(">I", 45455)), 128)
        assert_array_equal(self.shown(128, sRGB=b"\0"), 128)

    def test_primaries(self):
        display_p3 = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
        for chunks in ({"cHRM": display_p3}, {"cICP": bytes([12, 13, 0, 1])}):
            assert_allclose(self.shown((200, 100, 50), **chunks), (215, 93, 31), atol=2)

    def test_useless_profile_is_named(self):
        assert_array_equal(self.shown(90, iCCP=b"x\0\0" + zlib.compress(b"junk" * 99)), 90)
        self.assertIn("color profile", self.notes)
        lab = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
        for name in ("in.jpg", "in.tif", "in.webp"):
            for profile in (b"junk" * 99, lab):
                self.save(name, disc_photo(), icc_profile=profile)
                self.assertIn("color profile", self.cli(f"{name} -o out.png").stderr, name)


class KindsTest(ImageFileTest):
    def test_jpeg_xl(self):
        for samples in (noise("u1", 256), noise("u1", 256, 4), noise("u2", 65536, 3)):
            cv2.imwrite(str(self.folder / "in.png"), samples)
            self.tool("cjxl", "-d", "0", "-e", "1", "--keep_invisible=1", "in.png", "theirs.jxl")
            self.cli("theirs.jxl -o read.png")
            self.cli("in.png -o ours.jxl")
            self.tool("djxl", "ours.jxl", "written.png")
            for name in ("read.png", "written.png"):
                found = cv2.imread(str(self.folder / name), cv2.IMREAD_UNCHANGED)
                assert_array_equal(found, samples)
        self.write("half.jxl", self.read("ours.jxl")[:4000])
        self.assert_refused("half.jxl -o no.png", 1, "truncated")

    def test_premultiplied_heif(self):
        self.save("in.png", np.full((64, 64, 4), (100, 50, 20, 128), np.uint8))
        for name in ("in.heic", "in.avif"):
            self.tool("heif-enc", "-q", "100", "--premultiplied-alpha", "in.png", "-o", name)
            self.cli(f"{name} -o out.png")
            assert_allclose(self.load("out.png")[9, 9], (200, 100, 40, 128), atol=5)

    def test_unknown_heif_is_not_called_damaged(self):
        self.tool("heif-enc", "photo.png", "-o", "in.heic")
        self.write("newer.heic", self.read("in.heic").replace(b"hvc1", b"new1"))
        self.assertNotIn("damaged", self.cli("newer.heic -o out.png", status=1).stderr)

    def test_animations_are_counted(self):
        frames = [Image.new("RGB", (WIDTH, HEIGHT), (shade, 0, 0)) for shade in (50, 150, 250)]
        for name in ("in.png", "in.gif", "in.webp"):
            options = {"append_images": frames[1:], "duration": 100, "lossless": True}
            frames[0].save(self.folder / name, save_all=True, **options)
        self.tool("cjxl", "-d", "0", "in.png", "in.jxl")
        for name in ("in.png", "in.gif", "in.webp", "in.jxl"):
            self.assertRegex(self.cli(f"{name} -o out.png").stderr, r"\b3 (pages or )?frames")
            assert_array_equal(self.load("out.png")[0, 0, :3], (50, 0, 0))

    def test_damaged_jpeg(self):
        self.save("in.jpg", disc_photo(), quality=95)
        whole = self.read("in.jpg")
        self.cli("in.jpg --save-project whole.seedcut -o whole.png")
        self.write("in.jpg", whole[:-2] + bytes(40) + whole[-2:] + b"a trailer")
        self.assertEqual(self.cli("in.jpg -o out.png").stderr, "")

        self.write("in.jpg", whole[:20000] + b"\xff\0" * 50 + whole[20100:])
        self.assert_refused("in.jpg -o no.png", 1, "damaged", "--allow-damage")
        self.assert_refused("whole.seedcut -o no.png", 1, "damaged")
        self.cli("in.jpg --allow-damage --save-project accepted.seedcut")
        self.assertIn("damaged", self.cli("accepted.seedcut -o out.png").stderr)
        assert_array_equal(self.load("out.png")[:30], self.load("whole.png")[:30])


class HiddenTest(ImageFileTest):
    def test_nothing_is_left_of_the_background(self):
        inside = disc(320, 240)
        for name in ("out.png", "out.tif", "out.webp", "out.jxl"):
            with self.subTest(name):
                self.cli(f"photo.png --seeds seeds.png -o {name}")
                self.cli(f"{name} -o read.png")
                found = self.load("read.png")
                hidden = found[found[..., 3] == 0, :3]
                self.assertGreater(len(hidden), 0.95 * (~inside).sum())

                # The object's own colors, so that scaling brings in neither blue nor black.
                assert_allclose(hidden, np.broadcast_to((200, 70, 60), hidden.shape), atol=40)
                assert_array_equal(found[100:140, 140:180, :3], disc_photo()[100:140, 140:180])

    def test_channels_that_are_not_shown(self):
        samples = np.dstack([disc_photo(), np.where(disc(320, 240), 9, 77).astype(np.uint8)])
        self.save_tiff("in.tif", samples, photometric="rgb", extrasamples=[0])
        self.cli("in.tif --seeds seeds.png --edge-width 0 -o out.tif")
        assert_array_equal(self.load_tiff("out.tif")[..., 3], 9)


if __name__ == "__main__":
    unittest.main()
