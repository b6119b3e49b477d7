"""Several objects on the command line: their prompts, their label files and their projects."""

import contextlib
import json
import os
import unittest
from pathlib import Path

import numpy as np
from fixtures import ScratchTest
from PIL import Image

CENTRES = [(50, 50), (150, 50), (250, 50)]
HERD = [
    {"name": "Ann", "class": "horse", "clicks": [[50, 50]]},
    {"id": 7, "name": "Bø", "class": "pony", "box": [110, 10, 190, 90]},
    {"class": "horse", "clicks": [[250.5, 50]], "exclude": [[205, 5]]},
]


def discs(numbers, radius=30):
    rows, columns = np.indices((100, 300))
    plane = np.zeros((100, 300), np.uint8 if max(numbers) < 256 else np.uint16)
    for (x, y), number in zip(CENTRES, numbers, strict=True):
        plane[np.hypot(columns - x, rows - y) < radius] = number
    return plane


class ObjectsTest(ScratchTest):
    def setUp(self):
        super().setUp()
        colors = np.array([(60, 110, 150), (200, 70, 60), (220, 200, 60), (200, 70, 60)])
        grain = np.random.default_rng(1).integers(-8, 9, (100, 300, 3))
        self.save("three.png", (colors[discs([1, 2, 3])] + grain).astype(np.uint8))
        self.write_json("herd.json", HERD)

    def write_json(self, name, value):
        self.write(name, json.dumps(value, ensure_ascii=False))

    def assert_discs(self, name, numbers):
        np.testing.assert_array_equal(self.load(name), discs(numbers))


class PromptsTest(ObjectsTest):
    def test_list_of_objects(self):
        report = self.report("three.png --objects herd.json --labels ids.png --mask all.png")
        self.assert_discs("ids.png", [1, 7, 2])
        self.assert_discs("all.png", [255] * 3)
        area = int(discs([1, 0, 0]).sum())
        expected = [
            {"id": 1, "name": "Ann", "class": "horse", "area": area},
            {"id": 2, "class": "horse", "area": area},
            {"id": 7, "name": "Bø", "class": "pony", "area": area},
        ]
        self.assertEqual(report["objects"], expected)

    def test_list_as_editors_save_it(self):
        text = json.dumps(HERD, indent="\t").replace("\n", "\r\n")
        self.write("herd.json", f"\ufeff{text}\r\n")
        self.cli("three.png --objects herd.json --labels ids.png")
        self.assert_discs("ids.png", [1, 7, 2])

    def test_clicks(self):
        self.cli("three.png --click 50,50 --click 250,50 --labels ids.png")
        self.assert_discs("ids.png", [1, 0, 1])
        self.write_json("one.json", HERD[:1])
        self.cli("three.png --objects one.json --click 150,50 --labels ids.png")
        self.assert_discs("ids.png", [1, 2, 0])
        self.cli("three.png --objects one.json --object Ann --click 250,50 --labels ids.png")
        self.assert_discs("ids.png", [1, 0, 1])
        self.assert_refused("three.png --click 300,50 -o no.png", 2, "300×100")
        self.assert_refused("three.png --click 5 -o no.png", 2, "X,Y")

    def test_one_object(self):
        for choice, numbers in (("Ann", [255, 0, 0]), ("7", [0, 255, 0]), ("Bø", [0, 255, 0])):
            self.cli(
                f"three.png --objects herd.json --object {choice} --edge-width 0"
                " -o out.png --mask mask.png --matte matte.png --labels ids.png"
            )
            self.assert_discs("mask.png", numbers)
            self.assert_discs("matte.png", numbers)
            np.testing.assert_array_equal(self.load("out.png")[..., 3], discs(numbers))
            self.assert_discs("ids.png", [1, 7, 2])
        self.assert_refused("three.png --objects herd.json --object 3 -o no.png", 2, "“3”")
        self.write_json("twins.json", [HERD[0], {**HERD[1], "name": "Ann"}])
        self.assert_refused("three.png --objects twins.json --object Ann -o no.png", 2, "an id")

    def test_object_without_pixels_is_named(self):
        self.write_json("herd.json", [*HERD, {"name": "Ghost"}])
        self.assertIn("Ghost", self.cli("three.png --objects herd.json --labels ids.png").stderr)

    def test_bad_lists_get_place_and_cause(self):
        for text, *words in (
            ('[\n{"clicks": [[1, 2]]},\n{"name": "a" "box": 1}]', "line 3, column 14", "comma"),
            ('[{"clicks": [[1, 2]]},\n]', "line 2", "comma"),
            ("[\n {'name': 1}]", "line 2, column 3", "double quotes"),
            ('[{"clicks": [[1, 2]]}', "line 1, column 22", "bracket"),
            ('[{"clicks": [[1, 2]]}]\n[]', "line 2, column 1", "more"),
            ('[{"name": "Bø"}]'.encode("latin-1"), "Line 1", "UTF-8"),
            ("```json\n[{}]\n```", "line 1", "Markdown"),
            ("", "empty"),
            ("[]", "list of objects"),
            ('{"clicks": [[1, 2]]}', "list of objects"),
            ("[{}, 5]", "Object 2", "braces"),
            ('[{}, {"click": [[1, 2]]}]', "Object 2, “click”", "clicks"),
            ('[{"clicks": [1, 2]}]', "Object 1, “clicks”", "item 1"),
            ('[{"exclude": [[1, 100]]}]', "Object 1, “exclude”", "300×100"),
            ('[{"box": [9, 9, 5, 5]}]', "Object 1, “box”", "x0 < x1"),
            ('[{"id": 3}, {"id": 3}]', "Object 2", "id 3"),
            ('[{"id": 65536}]', "Object 1", "65,535"),
            (json.dumps([{}] * 65536), "at most 65,535"),
        ):
            with self.subTest(text[:50]):
                self.write("bad.json", text)
                self.assert_refused("three.png --objects bad.json -o no.png", 1, "bad.json", *words)

    def test_limit(self):
        self.write_json("full.json", [HERD[0]] + [{}] * 65534)
        self.cli("three.png --objects full.json --save-project full.seedcut")
        self.assertEqual(len(self.report("full.seedcut")["objects"]), 65535)
        self.assert_refused("three.png --objects full.json --click 9,9 -o no.png", 1, "65,535")

    def test_batch_finds_lists_by_stem(self):
        (self.folder / "lists").mkdir()
        self.write_json("lists/three.json", HERD)
        self.write_json("lists/photo.json", [{"id": 4, "clicks": [[160, 120]]}])
        self.cli("three.png photo.png --objects lists --output-dir out --export labels")
        self.assert_discs("out/three.png", [1, 7, 2])
        self.assertEqual(self.load("out/photo.png").max(), 4)


class LabelFilesTest(ObjectsTest):
    def test_depth_follows_the_ids(self):
        for highest, depth_and_type in ((255, [8, 3]), (256, [16, 0]), (65535, [16, 0])):
            self.write_json("herd.json", [HERD[0], {**HERD[1], "id": highest}, HERD[2]])
            self.cli("three.png --objects herd.json --labels ids.png")
            self.assert_discs("ids.png", [1, highest, 2])
            self.assertEqual(list(self.read("ids.png")[24:26]), depth_and_type)

    def test_classes(self):
        self.cli("three.png --objects herd.json --class-labels classes.png")
        self.assert_discs("classes.png", [1, 2, 1])
        self.write("classes.txt", "\ufeffcow\r\n pony \r\n\r\n")
        self.cli("three.png --objects herd.json --classes classes.txt --class-labels classes.png")
        self.assert_discs("classes.png", [3, 2, 3])
        for text, word in (("cow\npony\ncow", "Line 3"), ("\n", "class names"), (b"\xf8", "UTF-8")):
            self.write("classes.txt", text)
            command = "three.png --objects herd.json --classes classes.txt --coco no.json"
            self.assert_refused(command, 1, "classes.txt", word)

    def test_slips_in_class_names_are_noted(self):
        command = "three.png --objects herd.json --class-labels classes.png"
        self.assertEqual(self.cli(command).stderr, "")
        self.write("classes.txt", "horse\npony\n")
        for slip in ("Horse", "horse.", "ｈｏｒｓｅ"):
            self.write_json("herd.json", [*HERD[:2], {**HERD[2], "class": slip}])
            self.assertIn(f"“horse” and “{slip}”", self.cli(command).stderr)
            message = self.cli(f"{command} --classes classes.txt").stderr
            self.assertIn(f"“{slip}” is not in the list", message)

    def test_grown_objects_stay_apart(self):
        self.cli("three.png --objects herd.json --grow 25 --labels ids.png --mask all.png")
        ids = self.load("ids.png")
        np.testing.assert_array_equal(ids > 0, self.load("all.png") > 0)
        self.assertEqual(list(ids[50, [97, 103, 197, 203]]), [1, 7, 7, 2])

    def test_coco(self):
        try:
            from pycocotools import mask
            from pycocotools.coco import COCO
        except ImportError:
            self.skipTest("pycocotools is missing")
        self.write_json("herd.json", [*HERD[:2], {"clicks": [[250, 50]]}])
        self.cli("three.png --objects herd.json --coco coco.json")
        with contextlib.redirect_stdout(None):
            coco = COCO(self.folder / "coco.json")
        classes = {id_: coco.cats[each["category_id"]]["name"] for id_, each in coco.anns.items()}
        self.assertEqual(classes, {1: "horse", 2: "object", 7: "pony"})
        for id_, each in coco.anns.items():
            np.testing.assert_array_equal(coco.annToMask(each), discs([1, 7, 2]) == id_)
            self.assertEqual(each["area"], mask.area(each["segmentation"]))
            self.assertEqual(each["bbox"], list(mask.toBbox(each["segmentation"])))


class ImportedMasksTest(ObjectsTest):
    def save_indexed(self, name, plane):
        image = Image.fromarray(plane)
        image.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0, 128, 128, 0] + [224, 224, 192] * 252)
        image.save(self.folder / name)

    def test_ids_are_kept(self):
        for name, numbers in (
            ("grey.png", [3, 1, 40]),
            ("deep.png", [1, 300, 65535]),
            ("deep.tif", [1000, 2, 3]),
            ("lone.png", [0, 5, 0]),
            ("indexed.png", [2, 3, 1]),
        ):
            with self.subTest(name):
                (self.save_indexed if name == "indexed.png" else self.save)(name, discs(numbers))
                self.cli(f"three.png --from-mask {name} --labels ids.png")
                self.assert_discs("ids.png", numbers)

    def test_own_labels_come_back(self):
        for highest in (7, 200, 256):
            self.write_json("herd.json", [HERD[0], {**HERD[1], "id": highest}, HERD[2]])
            self.cli("three.png --objects herd.json --labels ids.png")
            self.cli("three.png --from-mask ids.png --labels again.png")
            self.assert_same("again.png", "ids.png")

    def test_rim_is_left_to_the_cut(self):
        for numbers in ([1, 2, 3], [0, 1, 0]):
            rimmed = discs([255 * (number > 0) for number in numbers], radius=33)
            rimmed = np.where(discs(numbers, radius=27), discs(numbers), rimmed)
            for save in (self.save, self.save_indexed):
                save("voc.png", rimmed)
                self.cli("three.png --from-mask voc.png --labels ids.png")
                self.assert_discs("ids.png", numbers)

    def test_list_names_and_corrects_imported_objects(self):
        self.save("start.png", discs([4, 9, 0]))
        self.write_json("more.json", [{"id": 9, "name": "Nine", "clicks": [[250, 50]]}])
        self.cli("three.png --from-mask start.png --objects more.json --object Nine --mask m.png")
        self.assert_discs("m.png", [0, 255, 255])

    def test_field_files(self):
        field = self.data("field")
        paths = [path for path in sorted(field.glob("2[67]-*.png")) if "objects" not in path.name]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name), Image.open(path) as image:
                given = np.array(image).astype(int)
                given[given == 255] = 1 if "binary" in path.name else -1
                ids = set(np.unique(given[given > 0]))
                photo = field / f"26-objects-{len(ids)}.png"
                self.cli(photo, "--from-mask", path, "--labels", "ids.png")
                labels = self.load("ids.png")
                self.assertEqual(set(np.unique(labels)), ids | {0})
                for id_ in ids:
                    self.assertGreaterEqual((labels[given == id_] == id_).mean(), 0.97)


class ProjectTest(ObjectsTest):
    def test_replay(self):
        self.cli("three.png --objects herd.json --save-project a.seedcut --coco first.json")
        self.cli("a.seedcut --coco again.json --save-project b.seedcut")
        self.assertEqual(self.read("again.json"), self.read("first.json"))
        self.assertEqual(self.read("b.seedcut"), self.read("a.seedcut"))

    def test_version_2_opens_whole_without_a_model(self):
        kept = Path(__file__).with_name("version-2.seedcut")
        self.cli(kept, "--model", "none", "--save-project", "saved.seedcut", "--labels", "ids.png")
        before, after = json.loads(kept.read_bytes()), json.loads(self.read("saved.seedcut"))
        self.assertLessEqual(before.pop("settings").items(), after.pop("settings").items())
        for old, new in zip(before["objects"], after["objects"], strict=True):
            self.assertLessEqual(old.pop("settings").items(), new.pop("settings").items())
            self.assertEqual(bool(old.pop("logits", None)), bool(new.pop("logits", None)))
        self.assertEqual({key: after[key] for key in before}, before)
        np.testing.assert_array_equal(self.load("ids.png"), discs([1, 300, 2])[::4, ::4])


class GuideTest(ObjectsTest):
    def test_without_a_model(self):
        command = "three.png --click 50,50 --mask no.png --model"
        self.assert_refused(f"{command} none --guide sam", 1, "--download-model")
        self.write("model.safetensors", "damaged")
        self.assert_refused(f"{command} . --guide sam", 1, "model.safetensors", "--download-model")
        self.assert_refused(f"{command} none --candidate 2", 2, "--guide sam")
        self.assert_refused(f"{command} none --guide yolo", 2, "colors", "sam")
        self.cli(f"{command} none --guide colors")

    def test_with_the_model(self):
        if not Path(os.environ.get("SEEDCUT_MODEL_DIR", "none"), "model.safetensors").exists():
            self.skipTest("SEEDCUT_MODEL_DIR is not set, or its file is missing")
        # The first disc gets a core, so that a click there has two readings.
        photo = self.load("three.png")
        photo[discs([1, 0, 0], radius=12) > 0] = (250, 250, 250)
        self.save("three.png", photo)

        command = "three.png --click 50,50 --guide sam"
        count = self.report(command)["objects"][0]["candidates"]
        readings = [self.report(f"{command} --candidate {i + 1}") for i in range(count)]
        areas = [reading["objects"][0]["area"] for reading in readings]
        for radius in (12, 30):
            self.assertLess(min(abs(area / (np.pi * radius**2) - 1) for area in areas), 0.1, areas)

        self.cli(
            "three.png --objects herd.json --guide sam --save-project a.seedcut --labels a.png"
        )
        self.assertGreater((self.load("a.png") == discs([1, 7, 2]))[:, 100:].mean(), 0.99)
        self.cli("a.seedcut --model none --device cpu --labels b.png")
        self.assert_same("b.png", "a.png")
        self.cli("a.seedcut --model none --smoothness 2 --labels b.png")
        self.assert_refused("a.seedcut --model none --click 9,9 -o no.png", 1, "--download-model")


if __name__ == "__main__":
    unittest.main()
