"""Labelling a folder in the real window."""

import json
import os
import unittest

import numpy as np
from driver import xdotool
from fixtures import WindowTest, disc, disc_photo

MASK = 2


class FolderTest(WindowTest):
    def setUp(self):
        super().setUp()
        (self.folder / "set").mkdir()
        for number in range(1, 13):
            self.save(f"set/{number}.png", disc_photo(320, 240 + number))

    def arrive_at(self, window, place):
        window.current("place", lambda at: (at["at"], at["loading"]) == (str(place), "0"))
        window.wait_until_final()

    def test_every_key_press_counts(self):
        window = self.launch("set")
        xdotool("key", "--delay", 1, *["Page_Down"] * 9, "Page_Up")
        window.sync()
        window.catch_up()
        self.arrive_at(window, 9)
        self.assertIn("9.png", xdotool("getwindowname", window.id))
        xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(30), 0)
        self.assertNotIn("seedcut-work", os.listdir(self.folder / "set"))

    def test_label_kill_reopen_and_export(self):
        window = self.launch("set")
        for place, key in ((1, None), (2, None), (3, "1")):
            window.draw([(150, 120), (170, 120)])
            if key is None:
                window.type_into("c", ["cat", "dog"][place - 1])
            else:
                window.press(key)
            xdotool("key", "f")
            self.arrive_at(window, place + 1)
        window.draw([(150, 120), (170, 120)])
        window.wait_for_autosave()
        window.kill()

        (self.folder / "set").rename(self.folder / "moved")
        window = self.launch("moved")
        self.arrive_at(window, 4)
        xdotool("key", "ctrl+shift+e")
        window.choose_kind("^Export All$", MASK)
        window.choose_file("^Export to a New Folder", "masks")
        errand = window.wait_for("errand")
        self.assertEqual((errand["succeeded"], errand["problems"]), ("4", "8"))
        masks = sorted(os.listdir(self.folder / "masks"))
        np.testing.assert_array_equal(self.load(f"masks/{masks[3]}") > 0, disc(320, 244))

        self.cli("moved --dataset coco --output-dir coco")
        coco = json.loads(self.read("coco/annotations.json"))
        names = {category["id"]: category["name"] for category in coco["categories"]}
        classes = [names[each["category_id"]] for each in coco["annotations"]]
        self.assertEqual(classes, ["cat", "dog", "cat", "object"])


if __name__ == "__main__":
    unittest.main()
