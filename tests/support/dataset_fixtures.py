"""A small labelled folder, and each format's way of reading masks, for the tests of data sets."""

import json
import os
from pathlib import Path

import numpy as np
from fixtures import ScratchTest, disc_photo
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 96, 64


def scene():
    """Ids: 1 a disc, 2 a ring with an island, 3 two parts, 4 one pixel in the last corner."""
    rows, columns = np.indices((HEIGHT, WIDTH))
    ids = np.zeros((HEIGHT, WIDTH), np.uint8)
    ids[np.hypot(columns - 14, rows - 14) < 16] = 1
    distance = np.hypot(columns - 60, rows - 24)
    ids[((distance < 20) & (distance > 9)) | (distance < 3)] = 2
    ids[48:60, 4:20] = ids[50:64, 30:44] = 3
    ids[-1, -1] = 4
    return ids


def rectangle(x0, y0, x1, y1):
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[y0:y1, x0:x1] = True
    return mask


def corners(x0, y0, x1, y1):
    return [x0, y0, x1, y0, x1, y1, x0, y1]


def run_lengths(mask):
    flat = mask.flatten("F")
    changes = np.flatnonzero(np.diff(flat, prepend=False))
    counts = np.diff(changes, prepend=0, append=flat.size).tolist()
    return {"size": list(mask.shape), "counts": counts}


def draw_polygon(points, shape=(HEIGHT, WIDTH)):
    canvas = Image.new("1", shape[::-1])
    ImageDraw.Draw(canvas).polygon([tuple(point) for point in points], fill=1, outline=1)
    return np.array(canvas)


def iou(one, other):
    return (one & other).sum() / (one | other).sum()


class DatasetTest(ScratchTest):
    def add_photo(self, name, **options):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.save(name, disc_photo(WIDTH, HEIGHT), **options)

    def put(self, name, contents):
        """Text and bytes as they are, arrays as images, and all else as JSON."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, np.ndarray):
            self.save(name, contents)
        elif isinstance(contents, str | bytes):
            self.write(name, contents)
        else:
            self.write(name, json.dumps(contents))

    def read_json(self, name):
        return json.loads(self.read(name))

    def put_coco(self, name, masks, classes, image="a.png"):
        annotations = [
            {"id": i, "image_id": 0, "category_id": i, "segmentation": run_lengths(mask)}
            for i, mask in enumerate(masks)
        ]
        height, width = masks[0].shape
        self.put(
            name,
            {
                "images": [{"id": 0, "file_name": image, "width": width, "height": height}],
                "categories": [{"id": i, "name": name} for i, name in enumerate(classes)],
                "annotations": annotations,
            },
        )

    def convert(self, command, status=0):
        """Goes through COCO. Returns each image's classes and boxes, and the messages."""
        done = self.cli(f"{command} --dataset coco --output-dir found", status=status)
        found = self.read_json("found/annotations.json")
        self.classes = [category["name"] for category in found["categories"]]
        objects = {
            image["file_name"]: [
                (self.classes[each["category_id"] - 1], each["bbox"])
                for each in found["annotations"]
                if each["image_id"] == image["id"]
            ]
            for image in found["images"]
        }
        return objects, done.stderr

    def import_ids(self, image, source):
        self.cli(str(image), "--import", str(source), "--labels", "ids.png")
        return self.load("ids.png")

    def pycocotools(self):
        try:
            from pycocotools.coco import COCO
        except ImportError:
            self.skipTest("pycocotools is not installed")
        return COCO

    def need_model(self):
        if not Path(os.environ.get("SEEDCUT_MODEL_DIR", ""), "model.safetensors").exists():
            self.skipTest("SEEDCUT_MODEL_DIR has no model")
