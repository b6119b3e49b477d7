import json
import unittest

import numpy as np
import tifffile
from fixtures import disc, disc_photo
from image_fixtures import HEIGHT, WIDTH, ImageFileTest, noise, packed_tiff
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

EXTRA_SAMPLES, NO_DATA = 338, 42113
SCALE, TIE_POINT, MATRIX, KEYS = 33550, 33922, 34264, 34735


class TiffTest(ImageFileTest):
    def convert(self, samples, flags="", **options):
        self.save_tiff("in.tif", samples, **options)
        self.notes = self.cli(f"in.tif {flags} -o out.tif").stderr
        return self.load_tiff("out.tif")


class SamplesTest(TiffTest):
    def test_kinds_of_numbers(self):
        for dtype, high in (
            ("i1", -100),
            ("i2", -30000),
            ("u4", 1e7),
            ("i4", -1e7),
            ("f2", 900),
            ("f4", 1),
            ("f8", 1e30),
        ):
            for order in "<>":
                with self.subTest(order + dtype):
                    samples = noise(dtype, high, 3)
                    found = self.convert(samples, photometric="rgb", byteorder=order)
                    assert_array_equal(found, samples.astype(np.float32))
                    self.assertNotIn("rounded", self.notes)

    def test_rounding_is_named(self):
        samples = noise("u4", 4e9)
        assert_allclose(self.convert(samples), samples, rtol=1e-7)
        self.assertIn("rounded", self.notes)

    def test_packed_samples(self):
        for bits in (10, 12, 14):
            for channels in ((), (3,)):
                samples = noise("u2", 2**bits, *channels)[:, :-1]
                self.write("in.tif", packed_tiff(samples, bits))
                self.cli("in.tif -o out.tif")
                assert_array_equal(self.load_tiff("out.tif"), samples)

    def test_tiles_and_planes(self):
        samples = noise("u2", 65536, 3)
        for options in ({"tile": (16, 32)}, {"rowsperstrip": 7, "compression": "zlib"}):
            assert_array_equal(self.convert(samples, photometric="rgb", **options), samples)
            planes = np.moveaxis(samples, -1, 0)
            found = self.convert(planes, photometric="rgb", planarconfig="separate", **options)
            assert_array_equal(found, samples)

    def test_premultiplied_alpha(self):
        samples = np.full((HEIGHT, WIDTH, 4), (200, 100, 40, 255), np.uint8)
        samples[:, :20] = (40, 20, 8, 51)
        found = self.convert(samples, photometric="rgb", extrasamples=["assocalpha"])
        assert_array_equal(found[0, [0, -1]], [(200, 100, 40, 51), (200, 100, 40, 255)])
        self.assertEqual(self.tiff_tags("out.tif")[EXTRA_SAMPLES], (2,))

    def test_flat_images_keep_their_value(self):
        for value in (np.float32(1000.5), np.int16(-1200), np.float32(-0.25), np.float32(1.5)):
            assert_array_equal(self.convert(np.full((9, 9), value), "--denoise tv"), value)

    def test_hot_pixel(self):
        for brightest, hot in ((900, 65535), (1600, 4095), (9000, 20000)):
            with self.subTest(hot):
                samples = np.tile(np.linspace(300, brightest, WIDTH).astype("u2"), (HEIGHT, 1))
                samples[7, 9] = hot
                assert_array_equal(self.convert(samples), samples)
                self.cli("in.tif -o out.webp")
                assert_array_equal(self.load("out.webp")[0, [0, -1], 0], (0, 255))

    def test_damage_inside(self):
        for compression in ("tiff_lzw", "tiff_adobe_deflate"):
            self.save("whole.tif", disc_photo(), compression=compression)
            whole = self.read("whole.tif")
            self.write("in.tif", whole[:9000] + b"\xff" * 200 + whole[9200:])
            self.assert_refused("in.tif -o no.png", 1, "damaged", "--allow-damage")
            self.assertIn("damaged", self.cli("in.tif --allow-damage -o out.png").stderr)
            assert_array_equal(self.load("out.png")[-50:], disc_photo()[-50:])


class ChannelsTest(TiffTest):
    def test_extra_channels_are_data(self):
        for count, photometric in ((2, "minisblack"), (5, "minisblack"), (4, "rgb")):
            with self.subTest(count):
                samples = noise("u2", 65536, count)
                extras = (0,) * (count - (3 if photometric == "rgb" else 1))
                options = {"photometric": photometric, "planarconfig": "contig"}
                assert_array_equal(self.convert(samples, extrasamples=extras, **options), samples)
                self.assertEqual(self.tiff_tags("out.tif")[EXTRA_SAMPLES], extras)
                note = self.cli("in.tif -o out.png").stderr
                self.assertEqual("Only the first three" in note, count > 3)
                self.assertEqual(self.load("out.png").shape[2], 3)

    def test_stacks(self):
        stack = np.moveaxis(noise("u2", 65536, 2, 4), (2, 3), (0, 1))
        for kind, axes, planes in (
            ("imagej", "ZCYX", stack),
            ("ome", "ZCYX", stack),
            ("ome", "CZYX", stack.swapaxes(0, 1)),
        ):
            with self.subTest(kind + axes):
                options = {kind: True, "metadata": {"axes": axes}, "photometric": "minisblack"}
                assert_array_equal(self.convert(planes, **options), np.dstack(stack[0]))
                self.assertIn("2 pages", self.notes)
                self.cli("in.tif --page 2 --channel 3 --save-project one.seedcut")
                self.cli("one.seedcut -o out.tif")
                assert_array_equal(self.load_tiff("out.tif"), stack[1, 2])
        self.assert_refused("in.tif --channel 5 -o no.tif", 1, "no channel 5")

    def test_overviews_are_no_pages(self):
        with tifffile.TiffWriter(self.folder / "map.tif") as tiff:
            for step, kind in ((1, 0), (1, 0), (2, 1), (4, 1)):
                tiff.write(disc_photo()[::step, ::step], subfiletype=kind, metadata=None)
        self.cli("map.tif --all-pages -o all.tif")
        with tifffile.TiffFile(self.folder / "all.tif") as tiff:
            self.assertEqual(len(tiff.pages), 2)
        self.cli("map.tif --page 4 -o small.png")
        assert_array_equal(self.load("small.png"), disc_photo()[::4, ::4])

    def test_version_1_projects_count_planes(self):
        planes = np.moveaxis(noise("u2", 65536, 3), -1, 0)
        self.save_tiff("in.tif", planes, imagej=True, metadata={"axes": "CYX"})
        image = {"path": "in.tif", "width": WIDTH, "height": HEIGHT, "page": 2}
        project = {"format": "seedcut-project", "version": 1, "image": image}
        self.write("old.seedcut", json.dumps(project))
        self.cli("old.seedcut --save-project new.seedcut")
        self.cli("new.seedcut -o out.tif")
        assert_array_equal(self.load_tiff("out.tif"), planes[1])

    def test_no_data(self):
        for dtype, gap in (("f4", -9999), ("f4", np.nan), ("i2", -32768), ("u2", 65535)):
            with self.subTest(f"{dtype} {gap}"):
                terrain = (np.linspace(200, 450, WIDTH) + noise("f4", 6)).astype(dtype)
                holed, hole = terrain.copy(), disc(WIDTH, HEIGHT)
                holed[hole] = gap
                tags = [(NO_DATA, "s", 0, str(gap))]
                for method in ("tv", "dct"):
                    found = self.convert(holed, f"--denoise {method}", extratags=tags)
                    assert_array_equal(found[hole], gap)
                    assert_allclose(found[~hole], terrain[~hole], atol=12)
                assert_array_equal(float(self.tiff_tags("out.tif")[NO_DATA]), gap)
                palette = self.report("in.tif --colors 4 -o out.webp")["palette"]
                self.assertEqual(sum(entry["pixels"] for entry in palette), (~hole).sum())
                self.assertGreater(np.ptp(self.load("out.webp")[~hole, 0]), 170)


class ScaleTest(TiffTest):
    def test_pixel_size(self):
        for options in (
            {"imagej": True, "resolution": (1 / 0.325, 1 / 0.65), "metadata": {"unit": "micron"}},
            {"ome": True, "metadata": {"PhysicalSizeX": 0.325, "PhysicalSizeY": 0.65}},
        ):
            self.convert(noise("u2", 65536), "--denoise tv", **options)
            tags = self.tiff_tags("out.tif")
            assert_allclose([tags[t][1] / tags[t][0] for t in (282, 283)], (0.325, 0.65), 1e-6)
            with tifffile.TiffFile(self.folder / "out.tif") as tiff:
                self.assertEqual(tiff.imagej_metadata["unit"], "um")
            self.assertIn("pixel size is lost", self.cli("in.tif -o out.png").stderr)

    def test_the_loss_of_a_typed_pixel_size_is_named(self):
        notes = self.cli("photo.png --pixel-size 0.65um -o out.png").stderr
        self.assertIn("pixel size is lost", notes)

    def test_position_moves_with_a_crop(self):
        rows, columns = np.nonzero(disc(320, 240))
        left, top = columns.min(), rows.min()
        crop = "--seeds seeds.png --edge-width 0 --crop"
        keys = (1, 1, 0, 1, 3072, 0, 1, 32633)
        tags = [(SCALE, "d", 3, (2, 3, 0)), (TIE_POINT, "d", 6, (0, 0, 0, 5e5, 4e6, 0))]
        for flags, x, y in (("--denoise tv", 0, 0), (crop, left, top)):
            self.convert(disc_photo(), flags, extratags=[*tags, (KEYS, "H", 8, keys)])
            found = self.tiff_tags("out.tif")
            self.assertEqual((found[SCALE], found[KEYS]), ((2, 3, 0), keys))
            self.assertEqual(found[TIE_POINT], (0, 0, 0, 5e5 + 2 * x, 4e6 - 3 * y, 0))
        matrix = np.array([[2, 1, 0, 5e5], [1, -2, 0, 4e6], [0, 0, 0, 0], [0, 0, 0, 1]])
        self.convert(disc_photo(), crop, extratags=[(MATRIX, "d", 16, matrix.ravel().tolist())])
        moved = np.reshape(self.tiff_tags("out.tif")[MATRIX], (4, 4))
        assert_array_equal(moved @ (0, 0, 0, 1), matrix @ (left, top, 0, 1))

    def test_masks_lie_where_the_image_does(self):
        place = (0, 0, 0, 5e5, 4e6, 0)
        tags = [(SCALE, "d", 3, (2, 3, 0)), (TIE_POINT, "d", 6, place), (NO_DATA, "s", 0, "0")]
        self.save_tiff("in.tif", disc_photo(), extratags=tags, resolution=(600, 600))
        self.cli("in.tif --seeds seeds.png --mask mask.tif --matte matte.tif")
        for name in ("mask.tif", "matte.tif"):
            found = self.tiff_tags(name)
            self.assertEqual((found[TIE_POINT], found[282]), (place, (600, 1)))
            self.assertNotIn(NO_DATA, found)
        self.assertIn("position", self.cli("in.tif --seeds seeds.png --mask mask.png").stderr)

    def test_palette_and_lab_files(self):
        photo = Image.fromarray(disc_photo())
        photo.quantize(9).save(self.folder / "indexed.tif", dpi=(600, 600))
        self.cli("indexed.tif -o out.tif")
        assert_array_equal(self.load_tiff("out.tif"), photo.quantize(9).convert("RGB"))
        self.assertEqual(self.tiff_tags("out.tif")[282], (600, 1))
        self.save_tiff("lab.tif", np.full((9, 9, 3), (128, 0, 0), "u1"), photometric="cielab")
        self.cli("lab.tif -o out.png")
        assert_allclose(self.load("out.png"), 119, atol=1)


if __name__ == "__main__":
    unittest.main()
