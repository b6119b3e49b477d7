import json
import unittest
from pathlib import Path

import numpy as np
from fixtures import ScratchTest, disc, disc_photo


class ProjectTest(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "work").mkdir()
        self.cli(
            "photo.png --seeds seeds.png --box 20,5,300,230 --denoise tv --colors 6"
            " --save-project work/a.seedcut -o first.png"
        )

    def edit(self, **members):
        self.write(
            "work/b.seedcut", json.dumps({**json.loads(self.read("work/a.seedcut")), **members})
        )

    def test_replay_and_precedence(self):
        self.cli("work/a.seedcut -o again.png")
        self.assert_same("first.png", "again.png")
        self.assertEqual(json.loads(self.read("work/a.seedcut"))["image"]["path"], "../photo.png")
        self.cli("photo.png --colors 3 --save-project look.seedcut")
        for options, count in (
            ("", 6),
            ("--recipe look.seedcut", 3),
            ("--recipe look.seedcut --colors 2", 2),
        ):
            self.assertEqual(len(self.report(f"work/a.seedcut {options}")["palette"]), count)
        self.assertNotIn("energy", self.report("photo.png --recipe work/a.seedcut"))

    def test_version_1_opens_whole(self):
        kept = Path(__file__).with_name("version-1.seedcut")
        self.cli(kept, "--save-project", "saved.seedcut", "--mask", "mask.png")
        before, after = json.loads(kept.read_bytes()), json.loads(self.read("saved.seedcut"))
        for member in ("image", "locked-colors"):
            self.assertEqual(after[member], before[member])
        (only,) = after["objects"]
        self.assertEqual((only["box"], only["strokes"]), (before["box"], before["strokes"]))
        self.assertLessEqual({"mask", "background-seeds"}, only.keys())
        self.cli("saved.seedcut --mask again.png")
        self.assert_same("again.png", "mask.png")
        self.assertLessEqual(before["settings"].items(), after["settings"].items())
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(32, 24))

    def test_moved_image(self):
        (self.folder / "photo.png").rename(self.folder / "moved.png")
        self.assert_refused("work/a.seedcut -o no.png", 1, "photo.png", "--image")
        self.cli("work/a.seedcut --image moved.png -o again.png")
        self.assert_same("first.png", "again.png")
        (self.folder / "moved.png").rename(self.folder / "work/photo.png")
        self.cli("work/a.seedcut -o beside.png")

    def test_changed_image(self):
        self.save("photo.png", disc_photo(noise=9))
        self.assertIn("has changed", self.cli("work/a.seedcut -o out.png").stderr)
        self.save("photo.png", disc_photo(100, 80))
        self.assert_refused("work/a.seedcut -o no.png", 1, "100×80", "320×240")

    def test_the_image_is_not_overwritten(self):
        self.assert_refused("work/a.seedcut -o photo.png", 2, "overwrite")
        self.assert_refused("photo.png --save-project photo.png", 2, "overwrite")

    def test_bad_projects(self):
        for members, cause in (
            ({"version": 7}, "version 7"),
            ({"format": "other"}, "not a Seedcut project"),
            ({"version": 1, "strokes": [{"label": 1, "dabs": [1, 2]}]}, "dabs"),
            ({"objects": [{"id": 1, "strokes": [{"label": 9, "dabs": [1, 2, 3]}]}]}, "label"),
            ({"objects": [{"id": 1, "box": [0, 0, 999, 9]}]}, "box"),
            ({"objects": [{"id": 1, "mask": "12"}]}, "mask"),
            ({"objects": [{"id": 1, "logits": "AAAA"}]}, "logits"),
            ({"objects": [{"id": 1, "color": "red"}]}, "color"),
            ({"objects": [{"id": 65536}]}, "id"),
            ({"objects": [{"id": 4}, {"id": 4}]}, "id 4"),
            ({"objects": {}}, "objects"),
            ({"classes": [1]}, "classes"),
            ({"settings": {"k": 0}}, "“k”"),
            ({"settings": {"method": "tv-flow", "tv-flow-timestep": 0.3}}, "0.1299"),
        ):
            self.edit(**members)
            self.assert_refused("work/b.seedcut -o no.png", 1, "b.seedcut", cause)
        for text, cause in (
            (self.read("work/a.seedcut")[:300], "truncated"),
            ('{"a":' + "[" * 99999, "nested too deeply"),
        ):
            self.write("work/b.seedcut", text)
            self.assert_refused("work/b.seedcut -o no.png", 1, cause)


if __name__ == "__main__":
    unittest.main()
