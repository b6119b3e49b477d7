"""Data sets as the command line writes them, read as their trainers read them."""

import contextlib
import io
import unittest
from xml.etree import ElementTree

import cv2
import numpy as np
from dataset_fixtures import HEIGHT, WIDTH, DatasetTest, draw_polygon, iou, rectangle, scene
from PIL import Image

CLASSES = ['a: "b", <c> & d', "#1:2,3,4::", "no", "猫 🐈"]


class ExportTest(DatasetTest):
    def setUp(self):
        super().setUp()
        self.add_photo("in/a.png")
        self.label(scene(), CLASSES)

    def label(self, ids, classes):
        self.put_coco("given.json", [ids == i + 1 for i in range(len(classes))], classes)

    def export(self, kind, more=""):
        return self.cli(f"in --import given.json --dataset {kind} --output-dir {kind} {more}")

    def read_coco(self):
        with contextlib.redirect_stdout(io.StringIO()):
            return self.pycocotools()(self.folder / "coco/annotations.json")

    def noise(self):
        ids = np.random.default_rng(3).choice([0, 1, 1, 1, 2], (HEIGHT, WIDTH))
        self.label(ids, ["many", "few"])
        return ids

    def test_every_kind_comes_back_exactly(self):
        for kind in ("coco", "yolo", "voc", "labelme"):
            with self.subTest(kind):
                self.export(kind)
                np.testing.assert_array_equal(self.import_ids("in/a.png", kind), scene())
                objects, _ = self.convert(f"in --import {kind}")
                self.assertEqual([name for name, _ in objects["a.png"]], CLASSES)

    def test_noise_comes_back_exactly(self):
        ids = self.noise()
        for kind in ("coco", "yolo", "voc", "labelme"):
            with self.subTest(kind):
                self.export(kind)
                np.testing.assert_array_equal(self.import_ids("in/a.png", kind), ids)

    def test_coco_has_polygons_but_for_holes(self):
        for more, kinds in (("", [list, dict, list, list]), ("--rle", [dict] * 4)):
            self.export("coco", more)
            coco = self.read_coco()
            self.assertEqual([type(each["segmentation"]) for each in coco.anns.values()], kinds)
            for number, annotation in coco.anns.items():
                np.testing.assert_array_equal(coco.annToMask(annotation), scene() == number)
                self.assertEqual(annotation["area"], (scene() == number).sum())
                self.assertEqual(coco.cats[annotation["category_id"]]["name"], CLASSES[number - 1])

    def test_yolo_as_ultralytics_paints_it(self):
        self.export("yolo")
        lines = self.read("yolo/labels/a.txt").decode().splitlines()
        self.assertEqual([line.split()[0] for line in lines], ["0", "1", "2", "3"])
        for number, line in enumerate(lines, 1):
            points = np.array(line.split()[1:], np.float32).reshape(-1, 2) * (WIDTH, HEIGHT)
            mask = cv2.fillPoly(np.zeros_like(scene()), [points.astype(np.int32)], 1) > 0
            own = scene() == number
            self.assertTrue(mask[own].all())
            # Only the line from one part to the next is added.
            self.assertLessEqual((mask & ~own).sum(), 10 if number in (2, 3) else 0)
        self.assertEqual(self.read("yolo/images/a.png"), self.read("in/a.png"))
        self.assertIn('  2: "no"\n', self.read("yolo/data.yaml").decode())

    def test_labelme_as_pillow_paints_it(self):
        self.export("labelme")
        found = self.read_json("labelme/a.json")
        ids = np.zeros_like(scene())
        for shape in found["shapes"]:
            ids[draw_polygon(shape["points"])] = CLASSES.index(shape["label"]) + 1
        np.testing.assert_array_equal(ids, scene())
        self.assertEqual([shape["group_id"] for shape in found["shapes"]], [None, 2, 2, 3, 3, None])
        self.assertEqual(self.read(f"labelme/{found['imagePath']}"), self.read("in/a.png"))

    def test_labelme_reads_it(self):
        try:
            from labelme import LabelFile, utils
        except ImportError:
            self.skipTest("labelme is not installed")
        self.export("labelme")
        shapes = LabelFile(str(self.folder / "labelme/a.json")).shapes
        numbers = {name: i + 1 for i, name in enumerate(CLASSES)}
        for plane in utils.shapes_to_label((HEIGHT, WIDTH), shapes, numbers):
            np.testing.assert_array_equal(plane, scene())

    def test_voc_layout(self):
        self.write("classes.txt", "unused\nno\n")
        self.export("voc", "--classes classes.txt")
        np.testing.assert_array_equal(self.load("voc/SegmentationObject/a.png"), scene())
        numbers = np.array([0, 3, 4, 2, 5])
        np.testing.assert_array_equal(self.load("voc/SegmentationClass/a.png"), numbers[scene()])
        lines = self.read("voc/labelmap.txt").decode().splitlines()
        self.assertEqual(lines[1:4], ["background:0,0,0::", "unused:128,0,0::", "no:0,128,0::"])
        boxes = ElementTree.parse(self.folder / "voc/Annotations/a.xml")
        self.assertEqual([each.text for each in boxes.findall("object/name")], CLASSES)
        self.assertEqual([each.text for each in boxes.findall("object/bndbox/xmin")][2], "5")
        self.assertEqual(self.read("voc/ImageSets/Segmentation/train.txt"), b"a\n")
        with Image.open(self.folder / "voc/JPEGImages/a.jpg") as image:
            self.assertEqual((image.format, image.size), ("JPEG", (WIDTH, HEIGHT)))

    def test_voc_object_255_is_not_void(self):
        ids = np.zeros((HEIGHT, WIDTH), np.uint16)
        ids.flat[:510:2] = np.arange(1, 256)
        self.label(ids, [f"kind {i}" for i in range(255)])
        self.export("voc")
        objects, _ = self.convert("in --import voc")
        self.assertEqual([name for name, _ in objects["a.png"]], [f"kind {i}" for i in range(255)])

    def test_crowds(self):
        given = self.read_json("given.json")
        given["annotations"][0]["iscrowd"] = 1
        self.put("given.json", given)
        self.cli("in/a.png --import given.json --save-project a.seedcut")
        self.cli("a.seedcut --dataset coco --output-dir coco")
        found = self.read_json("coco/annotations.json")
        self.assertEqual(found["images"][0]["file_name"], "a.png")
        self.assertEqual([each["iscrowd"] for each in found["annotations"]], [1, 0, 0, 0])
        self.assertIn("counts", found["annotations"][0]["segmentation"])
        self.assertIn("YOLO has no crowds", self.export("yolo").stderr)
        self.assertEqual(len(self.read("yolo/labels/a.txt").splitlines()), 3)

    def test_images_of_one_stem_get_two(self):
        for name in ("in/a.jpg", "in/a-2.jpg", "in/b.tif"):
            self.add_photo(name)
        self.export("yolo")
        names = sorted(path.name for path in (self.folder / "yolo/images").iterdir())
        self.assertEqual(names, ["a-2.jpg", "a-3.png", "a.jpg", "b.png"])
        self.assertEqual(self.read("yolo/labels/a.txt"), b"")
        self.assertEqual(len(self.read("yolo/labels/a-3.txt").splitlines()), 4)
        self.assert_same("yolo/images/b.png", "in/b.tif")

    def test_turned_photo(self):
        exif = Image.Exif()
        exif[274] = 6
        self.add_photo("turned/a.jpg", exif=exif)
        for kind in ("voc", "yolo"):
            self.cli(f"turned --box 5,5,50,90 --dataset {kind} --output-dir {kind}")
        self.assertEqual(self.load("voc/JPEGImages/a.jpg").shape[:2], (WIDTH, HEIGHT))
        self.assertEqual(self.load("voc/SegmentationObject/a.png").shape, (WIDTH, HEIGHT))
        self.assertEqual(self.read("yolo/images/a.jpg"), self.read("turned/a.jpg"))

    def test_no_input_is_replaced(self):
        self.export("coco")
        self.export("labelme")
        before = self.read("labelme/a.json")
        self.assert_refused("in --import coco --dataset coco --output-dir coco", 2, "overwrite")
        self.assert_refused("labelme --import labelme --dataset labelme --output-dir labelme", 2)
        self.assert_refused("in/a.png --import given.json --coco given.json", 2, "overwrite")
        self.assertEqual(self.read("labelme/a.json"), before)
        self.cli("in --import given.json --dataset labelme --output-dir in")
        self.assertEqual(self.read("in/a.json"), before)

    def test_bad_image_is_named_and_the_rest_goes_on(self):
        self.write("in/broken.png", "no image")
        objects, messages = self.convert("in --import given.json", status=1)
        self.assertEqual(list(objects), ["a.png"])
        self.assertIn("broken.png", messages)

    def test_stored_work(self):
        for name in ("in/done.png", "in/opened.png", "in/untouched.png"):
            self.add_photo(name)
        self.put("in/seedcut-work/classes.txt", "first\nno\n")
        self.cli("in/a.png --import given.json --save-project in/seedcut-work/a.png.seedcut")
        for name in ("done", "opened"):
            project = f"in/seedcut-work/{name}.png.seedcut"
            self.cli(f"in/{name}.png --save-project {project}")
            self.put(project, self.read_json(project) | {"done": name == "done"})
        objects, _ = self.convert("in")
        self.assertEqual(
            {name: len(each) for name, each in objects.items()}, {"a.png": 4, "done.png": 0}
        )
        self.assertEqual(self.classes[:2], ["first", "no"])
        self.assertEqual(self.convert("in --import given.json")[0], objects)
        (self.folder / "in/a.png").unlink()
        self.assertIn("The image “a.png” is missing", self.convert("in")[1])

    def test_folder_in_a_batch(self):
        self.cli("in --import given.json --export labels --output-dir out")
        np.testing.assert_array_equal(self.load("out/a.png"), scene())

    def test_imported_mask_takes_a_stroke(self):
        mask = rectangle(20, 10, 70, 50)
        self.put_coco("given.json", [mask], ["thing"])
        self.cli("in/a.png --import given.json --click 72,30 --mask mask.png")
        self.assertTrue(self.load("mask.png")[30, 72])
        self.assertGreater(iou(self.load("mask.png") > 0, mask), 0.7)

    def test_a_correction_stays_near_its_stroke(self):
        self.put("flat/a.png", np.full((HEIGHT, WIDTH, 3), 90, np.uint8))
        mask = rectangle(10, 10, 70, 50)
        self.put_coco("given.json", [mask], ["thing"])
        strokes = np.zeros((HEIGHT, WIDTH), np.uint8)
        strokes[28:32, 12:16], strokes[28:32, 74:78] = 2, 1
        self.put("strokes.png", strokes)
        self.cli("flat/a.png --import given.json --seeds strokes.png --mask mask.png")
        found = self.load("mask.png") > 0
        np.testing.assert_array_equal(found[strokes > 0], strokes[strokes > 0] == 1)
        far = ~rectangle(0, 12, 32, 48) & ~rectangle(58, 12, 94, 48)
        np.testing.assert_array_equal(found[far], mask[far])

    def test_usage(self):
        (self.folder / "empty").mkdir()
        self.assert_refused("in --dataset coco", 2, "--output-dir")
        self.assert_refused("in --dataset csv --output-dir out", 2, "labelme")
        self.assert_refused("in --dataset yolo --rle --output-dir out", 2, "--dataset coco")
        self.assert_refused("in --dataset voc --export mask --output-dir out", 2, "--export")
        self.assert_refused("empty --dataset coco --output-dir out", 1, "no images")


if __name__ == "__main__":
    unittest.main()
