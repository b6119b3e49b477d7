"""Several objects in the real window, with and without the model."""

import json
import os
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from driver import wait_until, xdotool
from fixtures import WindowTest

LABELS, COCO, CLASS_LABELS = 4, 5, 6
SQUARES = [(30, 90), (130, 90), (230, 90)]


def iou(one, other):
    return (one & other).sum() / (one | other).sum()


class ObjectsTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.truth = np.zeros((240, 320), np.uint8)
        for number, (left, top) in enumerate(SQUARES, 1):
            self.truth[top : top + 60, left : left + 60] = number
        colors = np.array([(60, 110, 150), (220, 60, 50), (240, 220, 60), (20, 20, 20)], np.uint8)
        self.save("squares.png", colors[self.truth])

    def mark_squares(self):
        window = self.launch("squares.png")
        for left, top in SQUARES:
            window.press("n")
            window.draw([(left + 20, top + 30), (left + 40, top + 30)])
        return window

    def saved_objects(self, window):
        if (self.folder / "work.seedcut").exists():
            xdotool("key", "ctrl+s")
            window.wait_for("toast", lambda toast: toast["text"] == "Saved")
        else:
            window.save("work.seedcut")
        return json.loads(self.read("work.seedcut"))["objects"]

    def test_keys_edit_objects_and_undo_takes_it_back(self):
        window = self.mark_squares()
        before = self.saved_objects(window)
        window.type_into("F2", "=black, 1")
        window.type_into("c", "dark_one")
        window.press("comma")
        window.press("v")
        window.press("alt+1")
        window.press("comma")
        window.press("l")
        xdotool("key", "Delete")
        self.assertIn("locked", window.wait_for("toast")["text"])
        first, second, third = self.saved_objects(window)
        self.assertEqual((third["name"], third["class"]), ("=black, 1", "dark_one"))
        self.assertEqual((second["hidden"], second["class"]), (True, "dark_one"))
        self.assertTrue(first["locked"])

        window.press("period")
        window.press("Delete")
        self.assertEqual([each["id"] for each in self.saved_objects(window)], [1, 3])
        for _ in range(6):
            window.press("ctrl+z")
        self.assertEqual(self.saved_objects(window), before)

    def test_a_click_chooses_what_the_brush_edits(self):
        window = self.mark_squares()
        xdotool("keydown", "ctrl")
        self.addCleanup(xdotool, "keyup", "ctrl")
        window.draw([(40, 100)])
        xdotool("keyup", "ctrl")
        window.draw([(60, 140), (70, 140)], button=3)
        self.assertEqual([len(each["strokes"]) for each in self.saved_objects(window)], [2, 1, 1])

    def test_merging_in_the_list_and_splitting(self):
        window = self.mark_squares()
        for key in ("F2", "shift+Tab", "ctrl+a"):
            xdotool("key", key)
            window.sync()
        window.press("m")
        self.assertEqual(len(self.saved_objects(window)), 1)
        window.press("shift+m")
        window.export("ctrl+e", "labels.png", LABELS)
        labels = self.load("labels.png")
        self.assertEqual(len(np.unique(labels)), 4)
        np.testing.assert_array_equal(labels > 0, self.truth > 0)

    def test_one_file_for_each_object(self):
        window = self.mark_squares()
        window.type_into("F2", "a/b")
        xdotool("key", "ctrl+e")
        window.answer("^Export$", "alt+a")
        window.choose_kind("^Export$", None)
        window.choose_file("^Export to a New Folder", "parts")
        window.wait_for("toast", lambda toast: toast["text"] == "Exported")
        names = ["1-object.png", "2-object.png", "3-a_b.png"]
        self.assertEqual(sorted(os.listdir(self.folder / "parts")), names)
        for number, name in enumerate(names, 1):
            alpha = self.load(f"parts/{name}")[..., 3]
            self.assertGreater(iou(alpha > 127, self.truth == number), 0.99)


class ModelTest(WindowTest):
    def test_three_objects_of_two_classes_replay_on_the_command_line(self):
        photo = self.data("objects/images/000032.jpg")
        truth = self.load(self.data("objects/truth/000032.png"))
        objects = [
            {"class": "aeroplane", "box": [104, 105, 376, 184]},
            {"class": "person", "clicks": [[204, 195]]},
            {"class": "person", "box": [22, 186, 44, 238]},
        ]
        window = self.launch(photo, **self.with_model())
        window.draw([(104, 105), (200, 150), (375, 183)])
        window.type_into("c", "aeroplane")
        xdotool(*window.point_at(204, 195))
        window.wait_for("preview")
        window.draw([(204, 195)])
        window.type_into("c", "person")
        window.draw([(22, 186), (35, 200), (43, 230)])
        window.draw([(33, 230), (33, 234), (33, 237)])
        for name, kind in (("a.png", LABELS), ("a.json", COCO), ("a-classes.png", CLASS_LABELS)):
            window.export("ctrl+e", name, kind)
        window.save("work.seedcut")

        self.write("objects.json", json.dumps(objects))
        outputs = "--labels b.png --coco b.json --class-labels b-classes.png"
        for source in (f"{photo} --guide sam --objects objects.json", "work.seedcut --model none"):
            self.cli(f"{source} {outputs}")
            self.assert_same("a.png", "b.png")
            self.assert_same("a-classes.png", "b-classes.png")
            self.assertEqual(self.read("a.json"), self.read("b.json"))
        annotations = json.loads(self.read("a.json"))["annotations"]
        self.assertEqual([each["category_id"] for each in annotations], [1, 2, 2])
        self.assertGreater(iou((self.load("a.png") == 1) & (truth != 255), truth == 1), 0.7)

    def test_a_key_steps_through_the_readings(self):
        window = self.launch(self.data("objects/images/000999.jpg"), **self.with_model())
        window.draw([(100, 360)])
        window.current("hint", lambda hint: "Reading 1 of" in hint["text"])
        window.export("ctrl+m", "first.png")
        window.press("x")
        window.current("hint", lambda hint: "Reading 2 of" in hint["text"])
        window.export("ctrl+m", "second.png")
        self.assertLess(iou(self.load("first.png") > 0, self.load("second.png") > 0), 0.95)


class Hub(BaseHTTPRequestHandler):
    """Holds the first answer back after a megabyte, until the test lets it end."""

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
        body, starts = self.server.body, self.server.starts
        starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        self.send_header("Content-Length", len(body) - start)
        self.end_headers()
        self.wfile.write(body[start:] if len(starts) > 1 else body[:1_000_000])
        if len(starts) == 1:
            self.server.ends.wait()

    def log_message(self, *arguments):
        pass


class DownloadTest(WindowTest):
    def launch_with_hub(self, body):
        self.hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
        self.hub.body, self.hub.starts, self.hub.ends = body, [], threading.Event()
        threading.Thread(target=self.hub.serve_forever, args=[0.02]).start()
        self.addCleanup(self.hub.server_close)
        self.addCleanup(self.hub.shutdown)
        self.addCleanup(self.hub.ends.set)
        address = f"http://127.0.0.1:{self.hub.server_port}"
        return self.launch("photo.png", HF_ENDPOINT=address, no_proxy="127.0.0.1")

    def test_the_offer_can_be_declined(self):
        window = self.launch_with_hub(b"")
        self.assertEqual(window.last("model")["offered"], "1")
        xdotool("key", "alt+n")
        window.wait_for("model", lambda model: model["offered"] == "0")
        self.assertEqual(self.hub.starts, [])

    def test_cancel_resume_use_and_remove(self):
        model = Path(self.with_model()["SEEDCUT_MODEL_DIR"], "model.safetensors")
        installed = self.folder / ".data/seedcut/model"
        window = self.launch_with_hub(model.read_bytes())
        xdotool("key", "alt+d")
        window.wait_for("model", lambda model: model["downloading"] == "1")
        wait_until(
            lambda: 1_000_000 in [part.stat().st_size for part in installed.glob("*.part")],
            "the first megabyte does not arrive",
        )
        window.sync()
        xdotool("key", "alt+c")
        window.wait_for("model", lambda model: model["downloading"] == "0")
        window.sync()
        xdotool("key", "alt+d")
        window.wait_for("model", lambda model: model["installed"] == "1")
        self.assertEqual(self.hub.starts, [0, 1_000_000])
        xdotool(*window.point_at(160, 120))
        window.wait_for("preview")

        xdotool("key", "ctrl+comma")
        window.answer("^Preferences$", "alt+r")
        window.answer("Remove the Model", "alt+r")
        window.wait_for("model", lambda model: model["installed"] == "0")
        self.assertEqual(os.listdir(installed), [])
        window.current("hint", lambda hint: "Draw on the object" in hint["text"])


if __name__ == "__main__":
    unittest.main()
