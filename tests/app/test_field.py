"""The files in SEEDCUT_DATA_DIR/field, which other programs wrote."""

import unittest

import numpy as np
from image_fixtures import ImageFileTest
from numpy.testing import assert_allclose, assert_array_equal


class FieldTest(ImageFileTest):
    def run_on(self, name, flags):
        return self.cli(self.data(f"field/{name}"), *flags.split()).stderr

    def original(self, name):
        return self.load_tiff(self.data(f"field/{name}"))

    def test_samples_stay(self):
        for pattern in ("16-*", "28-*", "31-*", "32-*", "35-*", "41-*", "42-*"):
            sources = list(self.data("field").glob(pattern))
            self.assertTrue(sources)
            for source in sources:
                with self.subTest(source.name):
                    self.run_on(source.name, "-o out.tif")
                    found, expected = self.load_tiff("out.tif"), self.original(source.name)
                    if found.shape != expected.shape:
                        expected = np.moveaxis(expected, 0, -1)
                    assert_array_equal(found, expected.astype(np.float32))
                    self.assertEqual(sum(self.tiff_tags("out.tif").get(338, ())), 0)

    def test_stretch(self):
        for name in ("35-no-data.tif", "42-hot-pixel.tif"):
            self.run_on(name, "-o out.webp")
            self.assertGreater(np.ptp(np.percentile(self.load("out.webp")[..., 0], (5, 95))), 150)

    def test_premultiplied(self):
        self.run_on("34-premultiplied.tif", "-o out.png")
        left, right = np.array_split(self.load("out.png")[..., :3], 2, axis=1)
        assert_allclose(left.mean(), right.mean(), rtol=0.05)

    def test_scale_and_position(self):
        for name in ("23-imagej.tif", "23-ome.tif"):
            self.run_on(name, "--denoise tv -o out.tif")
            pixels, micrometers = self.tiff_tags("out.tif")[282]
            self.assertAlmostEqual(micrometers / pixels, 0.325, 6)
        self.run_on("23-geo.tif", "--denoise tv -o out.tif")
        found, expected = self.tiff_tags("out.tif"), self.tiff_tags(self.data("field/23-geo.tif"))
        for tag in (33550, 33922, 34735):
            self.assertEqual(found[tag], expected[tag])

    def test_damage(self):
        for extension in ("jpg", "tif"):
            self.assertEqual(self.run_on(f"39-intact.{extension}", "-o out.png"), "")
            self.write("in", self.data(f"field/39-damaged.{extension}").read_bytes())
            self.assert_refused("in -o no.png", 1, "damaged")


if __name__ == "__main__":
    unittest.main()
