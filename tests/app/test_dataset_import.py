"""Data sets as other programs write them."""

import base64
import contextlib
import ctypes
import io
import json
import subprocess
import unittest

import numpy as np
from dataset_fixtures import (
    HEIGHT,
    WIDTH,
    DatasetTest,
    corners,
    draw_polygon,
    iou,
    rectangle,
    run_lengths,
    scene,
)
from fixtures import disc
from PIL import Image, ImageDraw, ImageOps

PR_CAPBSET_DROP = 24
BOM = "\ufeff"
QUARTER = "0 0 0.5 0 0.5 0.5 0 0.5"
QUARTER_BOX = [0, 0, WIDTH // 2, HEIGHT // 2]


def coco(images, annotations, categories=((1, "cat"),)):
    return {
        "images": [
            {"id": i, "file_name": name, "width": WIDTH, "height": HEIGHT}
            for i, name in enumerate(images)
        ],
        "categories": [{"id": number, "name": name} for number, name in categories],
        "annotations": [
            {"id": 100 + i, "image_id": 0, "category_id": 1} | members
            for i, members in enumerate(annotations)
        ],
    }


def polygon(*box, **members):
    return {"segmentation": [corners(*box)]} | members


class CocoTest(DatasetTest):
    def setUp(self):
        super().setUp()
        self.add_photo("in/a.png")

    def test_polygons_are_filled_as_pycocotools_does(self):
        reader = self.pycocotools()
        random = np.random.default_rng(5)
        names = [f"{i}.png" for i in range(40)]
        outlines = random.uniform((-20, -20), (WIDTH + 20, HEIGHT + 20), (len(names), 2, 7, 2))
        annotations = [
            {"image_id": i, "segmentation": each.round(i % 3).reshape(2, -1).tolist()}
            for i, each in enumerate(outlines)
        ]
        for name in names:
            self.add_photo(f"many/{name}")
        self.put("set.json", coco(names, annotations))
        self.cli("many --import set.json --export labels --output-dir out")
        with contextlib.redirect_stdout(io.StringIO()):
            given = reader(self.folder / "set.json")
        for name, annotation in zip(names, given.anns.values(), strict=True):
            np.testing.assert_array_equal(self.load(f"out/{name}"), given.annToMask(annotation))

    def test_smaller_objects_lie_on_top_and_crowds_below(self):
        crowd = {"segmentation": run_lengths(rectangle(0, 0, 20, 20)), "iscrowd": 1}
        shapes = [crowd, polygon(10, 10, 60, 60), polygon(20, 20, 30, 30), polygon(200, 0, 210, 9)]
        self.put("set.json", coco(["a.png"], shapes))
        expected = rectangle(0, 0, 20, 20).astype(int)
        expected[10:60, 10:60], expected[20:30, 20:30] = 2, 3
        np.testing.assert_array_equal(self.import_ids("in/a.png", "set.json"), expected)
        self.assertIn("outside the image", self.convert("in --import set.json")[1])

    def test_other_tools_spellings(self):
        self.add_photo("in/batch_1/b.jpg")
        self.add_photo("in/unrelated/c.jpg")
        annotations = [
            polygon(1.0, 2.0, 1e1, 12.0, category_id="90"),
            {"image_id": 1, "category_id": 0, "segmentation": corners(0, 0, 5, 5)},
        ]
        given = coco(["../../upload/A.PNG", "batch_1\\b.jpg"], annotations, [(90, "z"), (0, "y")])
        self.put(
            "set/_annotations.coco.json", BOM + json.dumps(given, indent=1).replace("\n", "\r\n")
        )
        objects, _ = self.convert("in --import set")
        self.assertEqual(
            objects, {"a.png": [("z", [1, 2, 9, 10])], "batch_1/b.jpg": [("y", [0, 0, 5, 5])]}
        )
        self.assertEqual(self.classes, ["y", "z"])

    def test_faults_are_named_and_the_rest_goes_on(self):
        self.put("in/small.png", scene()[:10])
        annotations = [
            {"segmentation": [[1, 2, 3]]},
            {"segmentation": {"size": [HEIGHT, WIDTH], "counts": [1, 2]}},
            polygon(0, 0, 5, 5, category_id=7),
            polygon(0, 0, 5, 5, image_id=9),
            {"bbox": [1, 2, "wide", 4]},
            polygon(0, 0, 5, 5),
        ]
        self.put("set.json", coco(["a.png", "gone.png", "small.png"], annotations))
        objects, messages = self.convert("in --import set.json", status=1)
        self.assertEqual(objects, {"a.png": [("cat", [0, 0, 5, 5])]})
        members = ["segmentation", "segmentation", "category_id", "image_id", "bbox"]
        for number, member in enumerate(members, 100):
            self.assertIn(f"id {number} has no valid “{member}”", messages)
        self.assertIn("“gone.png” is missing", messages)
        self.assertIn("small.png: It is 96×10 pixels, but its labels are for 96×64", messages)

    def test_one_image_of_a_large_set(self):
        self.put("set.json", coco(["a.png", "elsewhere.png"], [polygon(0, 0, 5, 5)]))
        self.assertEqual(self.import_ids("in/a.png", "set.json").sum(), 25)
        self.assert_refused("photo.png --import set.json --labels x.png", 1, "none of these")

    def test_paths_decide_nothing(self):
        self.put("set.json", coco(["../../a.png"], [polygon(0, 0, 5, 5)]))
        before = set(self.folder.rglob("*"))
        self.cli("in --import set.json --dataset labelme --output-dir x/y/out")
        made = {str(path.relative_to(self.folder)) for path in set(self.folder.rglob("*")) - before}
        self.assertEqual(made, {"x", "x/y", "x/y/out", "x/y/out/a.json", "x/y/out/a.png"})

    def test_labels_of_a_photo_on_its_side(self):
        self.put_coco("set.json", [scene() == 3], ["cat"], "a.jpg")
        for orientation in (5, 6, 7, 8):
            expected = Image.fromarray(scene() == 3)
            expected.getexif()[274] = orientation
            self.add_photo("a.jpg", exif=expected.getexif())
            upright = np.array(ImageOps.exif_transpose(expected))
            np.testing.assert_array_equal(self.import_ids("a.jpg", "set.json"), upright)

    def test_what_is_no_data_set(self):
        self.put("cut.json", '{"images": [')
        self.put("other.json", {"name": "x"})
        for path, word in (
            ("cut.json", "truncated"),
            ("other.json", "not a COCO"),
            ("no", "No such"),
        ):
            self.assert_refused(
                f"in --import {path} --dataset coco --output-dir out", 1, path, word
            )

    def test_boxes_need_the_model(self):
        self.put("set.json", coco(["a.png"], [{"segmentation": [], "bbox": [27.5, 11, 41, 42]}]))
        command = "in --import set.json --dataset coco --output-dir out --model nowhere"
        self.assert_refused(command, 1, "--download-model")
        self.cli("in/a.png --import set.json --guide colors --mask mask.png")
        self.assertGreater(iou(self.load("mask.png") > 0, disc(WIDTH, HEIGHT)), 0.95)

    def test_boxes_become_masks(self):
        self.need_model()
        self.put("labels/a.txt", "0 0.5 0.5 0.42 0.63\n")
        self.assertGreater(
            iou(self.import_ids("in/a.png", "labels") > 0, disc(WIDTH, HEIGHT)), 0.95
        )


class YoloTest(DatasetTest):
    def test_splits_with_one_stem(self):
        layouts = {"ultralytics": "{kind}/{split}", "roboflow": "{split}/{kind}"}
        for top, layout in layouts.items():
            train, val = (layout.format(kind="images", split=each) for each in ("train", "val"))
            for name in (f"{train}/a.jpg", f"{train}/b.jpg", f"{val}/a.jpg", f"{val}/b.jpg"):
                self.add_photo(f"{top}/{name}")
            self.put(f"{top}/data.yaml", f"{BOM}nc: 2\r\nnames: ['x: y', 007]\r\n")
            self.put(f"{top}/README.txt", "Made by someone")
            for folder, name, text in (
                (train, "a", f"{BOM}1 {QUARTER} \r\n\r\n"),
                (val, "a", ""),
                (val, "b", f"0.0\t{QUARTER}"),
            ):
                self.put(f"{top}/{folder.replace('images', 'labels')}/{name}.txt", text)
            expected = {
                f"{train}/a.jpg": [("007", QUARTER_BOX)],
                f"{train}/b.jpg": [],
                f"{val}/a.jpg": [],
                f"{val}/b.jpg": [("x: y", QUARTER_BOX)],
            }
            self.assertEqual(self.convert(f"{top} --import {top}")[0], expected)
            objects, _ = self.convert(f"{top}/{train} --import {top}/data.yaml")
            self.assertEqual(objects, {"a.jpg": [("007", QUARTER_BOX)], "b.jpg": []})

    def test_lists_of_classes(self):
        self.add_photo("in/a.png")
        lists = {
            "data.yaml": ("labels", "names:\n  1: b\n  0: a\n"),
            "classes.txt": ("labels", "a\r\nb\r\n"),
            "obj.names": ("obj_train_data", "a\nb"),
        }
        for name, (folder, text) in lists.items():
            self.put(f"{name}-set/{name}", text)
            self.put(f"{name}-set/train.txt", "data/obj_train_data/a.png\n")
            self.put(f"{name}-set/{folder}/a.txt", f"1 {QUARTER}")
            for path in (f"{name}-set", f"{name}-set/{folder}"):
                self.assertEqual(self.convert(f"in --import {path}")[0]["a.png"][0][0], "b")
        self.put("bare/a.txt", f"1 {QUARTER}")
        self.assertIn("no list of classes", self.convert("in --import bare")[1])
        self.assertEqual(self.classes, ["class_0", "class_1"])
        objects, _ = self.convert("in --import bare --classes classes.txt-set/classes.txt")
        self.assertEqual(objects["a.png"][0][0], "b")

    def test_faults(self):
        for name in ("a.png", "twin.png", "twin.jpg", "binary.png"):
            self.add_photo(f"set/images/{name}")
        self.put("set/classes.txt", "cat")
        lines = [f"0 {QUARTER}", f"1 {QUARTER}", "0 10 10 30 30", "0 0,5 0,5 0,1 0,1", "0 0.1 0.2"]
        self.put("set/labels/a.txt", "\n".join(lines))
        self.put("set/labels/binary.txt", b"\xff\xfe0")
        for name in ("twin", "gone"):
            self.put(f"set/labels/{name}.txt", lines[0])
        objects, messages = self.convert("set/images --import set", status=1)
        self.assertEqual(objects, {"a.png": [("cat", QUARTER_BOX)], "twin.jpg": [], "twin.png": []})
        for words in ("Line 2", "Line 3", "Line 4", "Line 5", "could be for", "“gone”", "UTF-8"):
            self.assertIn(words, messages)

    def test_labels_that_were_not_fetched(self):
        for name in "ab":
            self.add_photo(f"set/images/{name}.png")
        self.put("set/labels/a.txt", f"0 {QUARTER}")
        (self.folder / "set/labels/b.txt").symlink_to("annex/b.txt")
        objects, messages = self.convert("set/images --import set", status=1)
        self.assertEqual(list(objects), ["a.png"])
        self.assertIn("b.txt", messages)


class VocTest(DatasetTest):
    def setUp(self):
        super().setUp()
        self.add_photo("voc/JPEGImages/a.jpg")

    def names(self, more=""):
        objects, _ = self.convert(f"voc/JPEGImages --import voc {more}")
        return [name for name, _ in objects["a.jpg"]]

    def test_pascal_classes_and_void(self):
        void = rectangle(90, 0, 96, 30)
        self.put("voc/SegmentationObject/a.png", np.where(void, 255, scene()).astype(np.uint8))
        self.put("voc/SegmentationClass/a.png", np.uint8([0, 15, 15, 20, 1])[scene()])
        self.assertEqual(self.names(), ["person", "person", "tvmonitor", "aeroplane"])
        self.assertEqual(len(self.classes), 20)
        np.testing.assert_array_equal(self.import_ids("voc/JPEGImages/a.jpg", "voc"), scene())
        self.assertEqual(list(self.convert("voc --import voc")[0]), ["JPEGImages/a.jpg"])

    def test_colors_as_cvat_writes_them(self):
        lines = [
            "# label:color_rgb:parts:actions",
            "ant:9,8,7::",
            "background:0,0,0::",
            "bee:128,0,0::",
        ]
        self.put("voc/labelmap.txt", BOM + "\r\n".join(lines))
        colors = np.uint8([(0, 0, 0), (128, 0, 0), (9, 8, 7), (9, 8, 7), (128, 0, 0)])
        self.put("voc/SegmentationClass/a.png", colors[scene()])
        self.assertEqual(self.names(), ["bee", "ant"])
        colors = np.uint8([(0, 0, 0), (128, 0, 0), (0, 128, 0), (128, 128, 0), (0, 0, 128)])
        self.put("voc/SegmentationObject/a.png", colors[scene()])
        self.assertEqual(self.names(), ["bee", "ant", "ant", "bee"])
        self.assertEqual(self.classes, ["ant", "bee"])

    def test_stray_line_would_shift_the_classes(self):
        self.put("voc/SegmentationClass/a.png", scene())
        for text, line in (
            ("Title\nant:1,2,3::", 1),
            ("ant:1,2,3::\nbee:4;5;6::", 2),
            ("ant:1;2;3::", 1),
        ):
            self.put("voc/labelmap.txt", text)
            command = "voc --import voc --dataset coco --output-dir out"
            self.assert_refused(command, 1, f"labelmap.txt: Line {line} is not")

    def test_numbers_in_three_equal_channels(self):
        ids = np.uint8([0, 7, 56, 64, 128])[scene()]
        self.put("voc/SegmentationObject/a.png", np.dstack([ids] * 3))
        np.testing.assert_array_equal(self.import_ids("voc/JPEGImages/a.jpg", "voc"), scene())

    def test_damaged_xml_gives_no_classes_to_a_mask(self):
        self.put("voc/SegmentationObject/a.png", scene())
        for text in ("<annotation><object>", "<annotation><object/></annotation>"):
            self.put("voc/Annotations/a.xml", text)
            self.assert_refused("voc/JPEGImages/a.jpg --import voc --labels ids.png", 1, "a.xml")

    def test_masks_are_not_overwritten(self):
        self.put("voc/SegmentationObject/a.png", scene())
        command = "voc --import voc --export labels --output-dir voc/SegmentationObject"
        self.assert_refused(command, 2, "overwrite")

    def test_boxes_in_xml(self):
        box = "<bndbox><xmin>28.0</xmin><ymin>12</ymin><xmax>69</xmax><ymax>53</ymax></bndbox>"
        text = f"<annotation><object><name>R&amp;D</name>{box}</object></annotation>"
        self.put("voc/Annotations/a.xml", text)
        self.assertEqual(self.names("--guide colors"), ["R&D"])
        self.assertEqual(self.classes, ["R&D"])
        self.put("voc/Annotations/a.xml", text[:-3])
        self.assert_refused("voc --import voc --dataset coco --output-dir out", 1, "a.xml", "XML")


class LabelmeTest(DatasetTest):
    def put_shapes(self, *shapes, image="a.png"):
        self.add_photo("set/a.png")
        shapes = [
            {"label": "x", "shape_type": kind, "points": points} | dict(*more)
            for kind, points, *more in shapes
        ]
        self.put("set/a.json", {"shapes": shapes, "imagePath": image, "imageData": None})

    def test_shapes_with_an_area(self):
        png = io.BytesIO()
        Image.fromarray(np.uint8(disc(20, 20))).save(png, "PNG")
        outline = [[50.7, 30.2], [93.1, 35.9], [70.5, 45.5], [80.2, 62.8], [45.3, 55.5]]
        self.put_shapes(
            ("rectangle", [[30.9, 20.2], [2.5, 3.5]]),
            ("circle", [[20.5, 42.5], [30.5, 52.5]]),
            ("polygon", outline),
            ("mask", [[60, 2], [79, 21]], {"mask": base64.b64encode(png.getvalue()).decode()}),
            image="..\\renamed.png",
        )
        ids = self.import_ids("set/a.png", "set")
        circle = Image.new("1", (WIDTH, HEIGHT))
        ImageDraw.Draw(circle).ellipse((6.4, 28.4, 34.6, 56.6), fill=1)
        np.testing.assert_array_equal(ids == 1, rectangle(2, 3, 31, 21))
        self.assertGreater(iou(ids == 2, np.array(circle)), 0.98)
        self.assertGreater(iou(ids == 3, draw_polygon(outline)), 0.98)
        np.testing.assert_array_equal(ids[2:22, 60:80] == 4, disc(20, 20))

    def test_groups_order_and_shapes_without_an_area(self):
        self.put_shapes(
            ("rectangle", [[0, 0], [9, 9]], {"group_id": 0}),
            ("rectangle", [[5, 0], [39, 9]], {"group_id": 0, "label": "other"}),
            ("rectangle", [[50, 0], [59, 9]], {"group_id": 0}),
            ("line", [[0, 0], [9, 9]], {"label": "horizon"}),
        )
        objects, messages = self.convert("set --import set")
        self.assertEqual(objects["a.png"], [("x", [0, 0, 60, 10]), ("other", [5, 0, 35, 10])])
        self.assertEqual(self.classes, ["other", "x"])
        self.assertIn("“horizon” is left out", messages)

    def test_faults(self):
        self.put_shapes(*[(kind, [[0, 0], [9, 9]]) for kind in ("polygon", "rectangle", "blob")])
        self.add_photo("set/b.png")
        self.put("set/b.json", '{"shapes": [')
        objects, messages = self.convert("set --import set", status=1)
        self.assertEqual(objects, {"a.png": [("x", [0, 0, 10, 10])]})
        self.assertIn("a.json: Entry 1 of “shapes” has no valid “points”", messages)
        self.assertIn("Entry 3 of “shapes” has no valid “shape_type”", messages)
        self.assertIn("b.json: The file is not valid JSON", messages)

    def test_embedded_image_stands_in_for_a_missing_one(self):
        self.add_photo("whole.jpg")
        shapes = [{"label": "x", "shape_type": "rectangle", "points": [[2, 3], [30, 20]]}]
        labels = {"shapes": shapes, "imagePath": "../gone.jpg"}
        embedded = {"imageData": base64.b64encode(self.read("whole.jpg")).decode()}
        self.put("set/a.v2.json", labels | embedded)
        objects, _ = self.convert("set --import set")
        self.assertEqual(objects, {"a.v2.jpg": [("x", [2, 3, 29, 18])]})
        self.assertEqual(self.read("found/a.v2.jpg"), self.read("whole.jpg"))
        ids = self.import_ids("set/a.v2.json", "set/a.v2.json")
        np.testing.assert_array_equal(ids == 1, rectangle(2, 3, 31, 21))

        self.add_photo("set/a.v2.png")
        self.assertEqual(list(self.convert("set --import set")[0]), ["a.v2.png"])
        self.put("set/b.json", labels | {"imageData": "bm8gaW1hZ2U="})
        self.assertIn("b.json: This is not an image", self.convert("set --import set", status=1)[1])


class RealFilesTest(DatasetTest):
    def test_voc_to_coco_and_back(self):
        voc = self.data("labels/voc")
        self.cli(f"{voc}/JPEGImages --import {voc} --dataset coco --output-dir coco")
        self.cli(f"{voc}/JPEGImages --import coco --dataset voc --output-dir back")
        for folder in ("SegmentationObject", "SegmentationClass"):
            given = self.load(voc / folder / "000129.png")
            found = self.load(f"back/{folder}/000129.png")
            np.testing.assert_array_equal(found, np.where(given == 255, 0, given))

    def test_coco(self):
        folder = self.data("labels/coco")
        objects, _ = self.convert(f"{folder} --import {folder}/instances.json")
        self.assertEqual(sum(map(len, objects.values())), 38)
        self.assertEqual(len(self.classes), 80)

    def test_labelme(self):
        folder = self.data("labels/labelme")
        objects, messages = self.convert(f"{folder} --import {folder}")
        counts = {name: len(each) for name, each in objects.items()}
        self.assertEqual(counts, {"2011_000006.jpg": 7, "apc2016_obj3.jpg": 4, "primitives.jpg": 5})
        for kind in ("line", "point", "linestrip"):
            self.assertIn(f"“{kind}” has no area", messages)


def obey_permissions():
    """Takes from root the two capabilities that open any folder."""
    for capability in 1, 2:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)


class LockedFolderTest(DatasetTest):
    def test_a_folder_of_labels_that_cannot_be_read_is_named(self):
        for split in "train", "val":
            self.add_photo(f"in/{split}.png")
            self.put(f"set/labels/{split}/{split}.txt", f"0 {QUARTER}\n")
        command = "in/train.png --import set --mask out.png"

        for split in "val", "train":
            locked = self.folder / "set/labels" / split
            locked.chmod(0)
            self.addCleanup(locked.chmod, 0o700)
            listing = subprocess.run(
                ["ls", locked], capture_output=True, check=False, preexec_fn=obey_permissions
            )
            if listing.returncode == 0:
                self.skipTest("permissions do not hold here")
            done = self.cli(command, status=1, preexec_fn=obey_permissions)
            self.assertRegex(done.stderr, f"labels/{split}.*Permission denied")
            locked.chmod(0o700)


if __name__ == "__main__":
    unittest.main()
