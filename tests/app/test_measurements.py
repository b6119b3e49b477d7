"""The table of measurements against scikit-image, and as a spreadsheet reads it."""

import json
import os
import unittest

import numpy as np
import tifffile
from cell_fixtures import CellTest
from scipy import ndimage
from skimage.measure import regionprops

HEADING = (
    "image,page,id,name,class,unit,area,perimeter,centroid_x,centroid_y,major_axis,minor_axis,"
    "eccentricity,solidity,on_border,mean_1,min_1,max_1,sum_1"
)


def awkward_ids():
    """Blobs with holes, loose parts, specks, lines and corners."""
    random = np.random.default_rng(3)
    ids, count = ndimage.label(ndimage.gaussian_filter(random.normal(size=(240, 320)), 2.5) > 0.03)
    ids[ids == 2] = 1
    ids[100:140, 100:140] = (count + 1) * (random.random((40, 40)) < 0.5)
    ids[0, 0], ids[50, 10:60], ids[150:200, 300] = count + 2, count + 3, count + 4
    ids[range(180, 230), range(20, 70)] = count + 5
    return ids.astype(np.uint16) + 300 * (ids > 0).astype(np.uint16)


def expect(region, samples, scale):
    top, left, bottom, right = region.bbox
    columns = {
        "area": region.area * scale**2,
        "perimeter": region.perimeter * scale,
        "centroid_x": region.centroid[1] * scale,
        "centroid_y": region.centroid[0] * scale,
        "major_axis": region.axis_major_length * scale,
        "minor_axis": region.axis_minor_length * scale,
        "eccentricity": region.eccentricity,
        "solidity": region.solidity,
        "on_border": top == 0 or left == 0 or bottom == 240 or right == 320,
    }
    for number, values in enumerate(samples[tuple(region.coords.T)].astype(float).T, 1):
        for name in ("mean", "min", "max", "sum"):
            columns[f"{name}_{number}"] = getattr(values, name)()
    return columns


class MeasurementsTest(CellTest):
    def measure_square(self, *options, image="cells.png"):
        ids = np.zeros((240, 320), np.uint8)
        ids[10:20, 10:30], ids[50:60, 50:60] = 1, 2
        self.save("ids.png", ids)
        self.cli(image, "--from-mask", "ids.png", "--measurements", "table.csv", *options)
        return self.table()[0]

    def test_every_column_agrees_with_regionprops(self):
        ids, random = awkward_ids(), np.random.default_rng(4)
        self.save("ids.png", ids)
        for samples, options, scale in (
            (random.integers(0, 256, (240, 320, 3), np.uint8), "--denoise tv", 1),
            (random.integers(900, 4000, (240, 320, 5), np.uint16), "--channel 4", 1),
            (random.normal(0, 1e5, (240, 320, 2)).astype(np.float32), "--pixel-size 0.3mm", 0.3),
        ):
            kind = "rgb" if samples.shape[2] == 3 else "minisblack"
            tifffile.imwrite(
                self.folder / "in.tif", samples, photometric=kind, planarconfig="contig"
            )
            self.cli(f"in.tif --from-mask ids.png --measurements table.csv {options}")
            for row, region in zip(self.table(), regionprops(ids), strict=True):
                self.assertEqual(int(row["id"]), region.label)
                wanted = expect(region, samples, scale)
                self.assertEqual(list(row)[6:], list(wanted))
                for name, value in wanted.items():
                    np.testing.assert_allclose(float(row[name]), value, 1e-8, 1e-5, err_msg=name)

    def test_the_heading_and_the_first_cells(self):
        row = self.measure_square()
        self.assertEqual(self.read("table.csv").decode().splitlines()[0], HEADING)
        self.assertEqual(list(row.values())[:7], ["cells.png", "1", "1", "", "", "px", "200"])

    def test_names_stay_text(self):
        for name, cell in (
            ("=1+1", "'=1+1"),
            ("-x", "'-x"),
            ('@a, "b"; c', '\'@a, "b"; c'),
            ("核 größe", "核 größe"),
        ):
            self.write("names.json", json.dumps([{"id": 1, "name": name, "class": name}]))
            row = self.measure_square("--objects", "names.json")
            self.assertEqual((row["name"], row["class"]), (cell, cell))
            self.assertEqual(self.read("table.csv").startswith(b"\xef\xbb\xbf"), not name.isascii())
        self.write("+1.png", self.read("cells.png"))
        self.assertEqual(self.measure_square(image="+1.png")["image"], "'+1.png")

    def test_numbers_ignore_the_locale(self):
        self.measure_square("--pixel-size", "0.33")
        plain = self.read("table.csv")
        command = "cells.png --from-mask ids.png --pixel-size 0.33 --measurements table.csv"
        self.cli(command, env={**os.environ, **self.locale("de_DE")})
        self.assertEqual(self.read("table.csv"), plain)

    def test_pixel_sizes_as_people_type_them(self):
        micrometers = (
            "0.5",
            ".5um",
            "0,5 µm",
            " 0.5\u00a0μm ",
            "5e-1 Microns",
            "0.5 um/px",
            "0,500um",
        )
        for typed, unit, area in (
            *((text, "um", 50) for text in micrometers),
            ("2 MM", "mm", 800),
            ("1000nm", "nm", 2e8),
        ):
            row = self.measure_square("--pixel-size", typed)
            self.assertEqual((row["unit"], float(row["area"])), (unit, area), typed)
        for typed in ("0", "-1um", "um", "1,000nm", "1.2.3", "5furlongs", "1e99", "2x3um", "5px"):
            self.assert_refused(f"cells.png --json --pixel-size={typed}", 2, "--pixel-size")

    def test_pixels_that_are_not_square(self):
        tifffile.imwrite(
            self.folder / "in.tif",
            self.load("cells.png").astype(np.uint16),
            imagej=True,
            resolution=(2, 1),
            metadata={"unit": "nm"},
        )
        row = self.measure_square(image="in.tif")
        self.assertEqual(
            [row[key] for key in ("unit", "area", "centroid_x")], ["nm", "100", "9.75"]
        )
        self.assertAlmostEqual(float(row["major_axis"]), 4 * np.std(np.arange(20) / 2))

    def test_samples_without_data_are_left_out(self):
        samples = np.full((240, 320), 7, np.float32)
        samples[10, 10:15], samples[50:60, 50:60] = np.nan, np.nan
        tifffile.imwrite(self.folder / "in.tif", samples)
        self.assertEqual(self.measure_square(image="in.tif")["sum_1"], str(7 * 195))
        self.assertEqual(self.table()[1]["mean_1"], "")

    def test_files_of_one_name_are_told_apart(self):
        (self.folder / "other").mkdir()
        self.write("other/cells.png", self.read("photo.png"))
        self.measure_square("other/cells.png")
        self.assertEqual(
            [(row["image"], row["mean_3"] != "") for row in self.table()[::2]],
            [("cells.png", False), ("other/cells.png", True)],
        )


if __name__ == "__main__":
    unittest.main()
