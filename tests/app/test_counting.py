"""Find Similar on the command line: examples, settings, recipes and stacks."""

import json
import os
import unittest

import numpy as np
import tifffile
from cell_fixtures import CENTRES, CLICKS, PAIRS, SINGLES, CellTest, glow, nuclei

FIND = f"--find-similar {CLICKS}"


class FindTest(CellTest):
    def find(self, image="cells.png", options=""):
        self.cli(f"{image} {FIND} --labels labels.png {options}")
        return self.load("labels.png")

    def test_every_nucleus_is_an_object_of_its_size(self):
        labels = self.find()
        self.assert_one_object_each(labels, CENTRES)
        self.assertEqual(labels.max(), len(CENTRES))
        for x, y in SINGLES:
            self.assertAlmostEqual((labels == labels[y, x]).sum() / 253, 1, delta=0.12)

    def test_uneven_lighting(self):
        rows, columns = np.indices((240, 320))
        slope = 14 * columns
        vignette = 3000 * np.exp(-((columns - 160) ** 2 + (rows - 120) ** 2) / 30000)
        for name, ground in (("slope", slope), ("vignette", vignette)):
            with self.subTest(name):
                self.save("uneven.png", glow(nuclei(), ground + 400))
                self.assert_one_object_each(self.find("uneven.png"), CENTRES)

    def test_stain_beside_another_stain(self):
        others = nuclei([(120, 190), (270, 170)])[..., None]
        picture = 235 - nuclei()[..., None] * (150, 180, 60) - others * (10, 170, 150)
        self.save("stain.png", picture.astype(np.uint8))
        self.assertEqual(self.find("stain.png").max(), len(CENTRES) + 2)

        seeds = np.zeros((240, 320), np.uint8)
        seeds[189:192, 119:122] = 2
        self.save("not.png", seeds)
        self.assert_one_object_each(self.find("stain.png", "--seeds not.png"), CENTRES)

    def test_settings(self):
        self.assertEqual(self.find(options="--splitting 0").max(), len(CENTRES) - 2)
        self.assert_one_object_each(self.find(options="--drop-border"), SINGLES + PAIRS)
        self.assertEqual(self.find(options="--splitting 0 --min-area 350").max(), 2)
        self.assertEqual(self.find(options="--splitting 0 --max-area 350").max(), len(SINGLES) + 1)

        self.save("faint.png", glow(nuclei() + 0.2 * nuclei([(140, 200)])))
        self.assertEqual(self.find("faint.png")[200, 140], 0)
        self.assertNotEqual(self.find("faint.png", "--sensitivity 0.8")[200, 140], 0)

    def test_threads_change_nothing(self):
        self.find()
        self.cli(f"cells.png {FIND} --labels 5.png", env={**os.environ, "SEEDCUT_THREADS": "5"})
        self.assert_same("labels.png", "5.png")

    def test_pixels_without_data_are_no_object(self):
        samples = glow(nuclei()).astype(np.float32)
        samples[160:, 100:180] = 9999
        samples[0, 0] = np.nan
        tifffile.imwrite(self.folder / "gaps.tif", samples, extratags=[(42113, "s", 0, "9999")])
        self.assert_one_object_each(self.find("gaps.tif"), CENTRES)

    def test_a_project_keeps_the_finds_and_counts_again(self):
        self.find(options="--save-project work.seedcut")
        self.assertEqual(self.report("work.seedcut --labels again.png")["count"], len(CENTRES))
        self.assert_same("labels.png", "again.png")
        self.assertEqual(self.report("work.seedcut --drop-border")["count"], len(CENTRES) - 1)
        self.assertEqual(len(self.report("work.seedcut --no-find-similar")["objects"]), 1)

    def test_a_recipe_counts_a_folder_into_one_table(self):
        self.write("examples.json", json.dumps([{"class": "nucleus", "clicks": SINGLES[:3]}]))
        self.cli(
            "cells.png --objects examples.json --find-similar --pixel-size 0.5um "
            "--save-project recipe.seedcut"
        )
        (self.folder / "plate").mkdir()
        for name, centres, ground in (("a", SINGLES[:5], 900), ("b", [], 400), ("c", PAIRS, 100)):
            self.save(f"plate/{name}.png", glow(nuclei(centres + [(-99, -99)]), ground))
        done = self.cli("plate --recipe recipe.seedcut --measurements table.csv")
        self.assertIn("b.png: Nothing is like", done.stderr)
        rows = self.table()
        self.assertEqual([row["image"] for row in rows], 5 * ["a.png"] + 4 * ["c.png"])
        self.assertEqual({(row["class"], row["unit"]) for row in rows}, {("nucleus", "um")})

        self.cli(
            "plate --recipe recipe.seedcut --measurements 2.csv --output-dir out --export mask"
        )
        self.assertEqual(self.table("2.csv"), rows)
        self.assertEqual(self.load("out/b.png").max(), 0)

        (self.folder / "plate/seedcut-work").mkdir()
        self.write("plate/seedcut-work/classes.txt", "nucleus\n")
        self.cli("plate --recipe recipe.seedcut --dataset coco --output-dir set")
        coco = json.loads(self.read("set/annotations.json"))
        self.assertEqual((len(coco["images"]), len(coco["annotations"])), (3, 9))

    def test_a_bad_file_leaves_the_rest_of_the_table(self):
        self.write("broken.png", "no image")
        self.cli(f"broken.png cells.png {FIND} --measurements table.csv", status=1)
        self.assertEqual(len(self.table()), len(CENTRES))

    def test_refusals(self):
        self.save("flat.png", np.full((240, 320), 80, np.uint8))
        self.assert_refused("cells.png --find-similar --labels l.png", 2, "--seeds")
        self.assert_refused(f"flat.png {FIND} --labels l.png", 1, "flat.png", "stands out")
        self.assert_refused(f"cells.png {CLICKS} --drop-border --labels l.png", 2, "--find-similar")
        self.assert_refused(f"cells.png {FIND} --min-area 9 --max-area 5 --json", 2, "--max-area")
        self.assert_refused("cells.png --measurements t.csv", 2, "--seeds")
        self.assert_refused(f"cells.png flat.png {FIND} --measurements t.png", 2, ".csv")

    def test_damaged_searches_are_named(self):
        self.cli(f"cells.png {FIND} --save-project work.seedcut")
        project = json.loads(self.read("work.seedcut"))
        for key, value in (
            ("lesson", {**project["lesson"], "radius": 0}),
            ("lesson", {**project["lesson"], "channels": [0, 1, 1]}),
            ("scale", {"pixel-size": [1, -1], "unit": "um"}),
            ("pages", [{"page": 1, "width": 320, "height": 240}]),
            ("examples", 3),
        ):
            self.write("bad.seedcut", json.dumps({**project, key: value}))
            self.assert_refused("bad.seedcut --labels l.png", 1, key)


class StackTest(CellTest):
    def setUp(self):
        super().setUp()
        self.save_stack()

    def test_all_pages_give_one_table_and_one_tiff(self):
        done = self.cli(
            f"stack.tif --channel 1 {FIND} --all-pages --measurements table.csv "
            "--labels labels.tif --mask mask.png --json"
        )
        reports = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([(r["page"], r["count"]) for r in reports], [(1, 21), (2, 20), (3, 19)])

        labels, rows = tifffile.imread(self.folder / "labels.tif"), self.table()
        self.assertEqual((labels.shape, labels.dtype), ((3, 240, 320), np.uint16))
        self.assertEqual(len(rows), 60)
        for row in rows:
            page, area = int(row["page"]), (labels[int(row["page"]) - 1] == int(row["id"])).sum()
            self.assertEqual((row["unit"], float(row["area"])), ("um", area / 4))
            in_band = float(row["centroid_y"]) < 25
            self.assertEqual(float(row["mean_2"]), 1000 * page + 5000 * in_band)
        for page in range(3):
            np.testing.assert_array_equal(self.load(f"mask-p{page + 1}.png") > 0, labels[page] > 0)

    def test_a_mask_is_measured_on_every_page(self):
        ids = np.zeros((240, 320), np.uint8)
        ids[100:110, 100:110], ids[10:20, 10:20] = 1, 2
        self.save("ids.png", ids)
        self.cli(
            "stack.tif --from-mask ids.png --all-pages --measurements table.csv "
            "--save-project w.seedcut"
        )
        self.assertEqual(
            [float(row["mean_2"]) for row in self.table()], [1000, 6000, 2000, 7000, 3000, 8000]
        )
        self.cli("w.seedcut --all-pages --measurements again.csv")
        self.assertEqual(self.table("again.csv"), self.table())

    def test_a_flag_reaches_the_objects_of_every_page(self):
        self.cli("stack.tif --click 30,30 --all-pages --mask a.tif --save-project a.seedcut")
        self.cli("a.seedcut --all-pages --smoothness 7.25 --mask b.tif --save-project b.seedcut")
        project = json.loads(self.read("b.seedcut"))
        objects = [page["objects"][0] for page in [project, *project["pages"]]]
        self.assertEqual([each["settings"]["smoothness"] for each in objects], [7.25] * 3)

    def test_a_processed_stack_keeps_pages_channels_and_scale(self):
        self.cli("stack.tif --all-pages -o copy.tif")
        self.cli("copy.tif --page 3 --click 30,30 --measurements table.csv")
        self.assertEqual(self.table()[0]["unit"], "um")
        with tifffile.TiffFile(self.folder / "copy.tif") as copy:
            pages = np.array([page.asarray() for page in copy.pages])
        stack = tifffile.imread(self.folder / "stack.tif")
        np.testing.assert_array_equal(pages, stack.transpose(0, 2, 3, 1))

    def test_a_page_s_file_replaces_no_input(self):
        self.save("out-p2.png", (nuclei() > 0.5).astype(np.uint8))
        command = "stack.tif --all-pages --from-mask out-p2.png --mask"
        self.assert_refused(f"{command} out.png", 2, "overwrite")
        self.assert_refused(f"{command} -", 2, "TIFF")


if __name__ == "__main__":
    unittest.main()
