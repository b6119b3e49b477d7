import json
import unittest

from driver import xdotool
from fixtures import WindowTest, disc_photo


class KeepingWorkTest(WindowTest):
    def test_strokes_survive_a_kill(self):
        window = self.launch("photo.png")
        window.draw([(150, 120), (170, 120)])
        window.export("ctrl+shift+m", "before.png")
        window.wait_for_autosave()
        window.kill()
        window = self.launch("photo.png")
        window.export("ctrl+shift+m", "after.png")
        self.assert_same("before.png", "after.png")

        self.assertTrue(list(self.folder.glob(".state/seedcut/autosave/*")))
        xdotool("key", "ctrl+q")
        window.answer("Save Changes", "alt+d")
        self.assertEqual(window.process.wait(30), 0)
        self.assertEqual(list(self.folder.glob(".state/seedcut/autosave/*")), [])

    def test_each_window_survives_a_kill(self):
        windows = []
        for row in (100, 140):
            windows.append(self.launch("photo.png"))
            windows[-1].draw([(150, row), (170, row)])
            windows[-1].wait_for_autosave()
            xdotool("windowunmap", "--sync", windows[-1].id)
        for window in windows:
            window.kill()
        for row, other_row in ((140, 100), (100, 140)):
            window = self.launch("photo.png")
            window.export("ctrl+shift+m", f"{row}.png")
            self.assertEqual(list(self.load(f"{row}.png")[[row, other_row], 160]), [1, 0])
            xdotool("windowunmap", "--sync", window.id)

    def test_termination_saves_the_last_stroke(self):
        window = self.launch("photo.png")
        window.drag([(150, 120), (170, 120)])
        window.wait_for("release")
        window.process.terminate()
        self.assertEqual(window.process.wait(30), 0)
        self.launch("photo.png").export("ctrl+shift+m", "strokes.png")
        self.assertEqual(list(self.load("strokes.png")[120, [150, 170]]), [1, 1])

    def test_stepping_keeps_strokes(self):
        self.write("photo2.png", "damaged")
        self.save("photo3 <b>&.png", disc_photo(200, 100))
        window = self.launch("photo.png")
        window.draw([(150, 120), (170, 120)])
        window.export("ctrl+shift+m", "a.png")
        for key, name in (("Page_Down", "photo3 <b>&.png"), ("Page_Up", "• photo.png")):
            xdotool("key", key)
            window.settle()
            self.assertIn(name, xdotool("getwindowname", window.id))
        window.export("ctrl+shift+m", "b.png")
        self.assert_same("a.png", "b.png")

    def test_a_box_does_not_go_on_in_the_next_image(self):
        self.save("photo2.png", disc_photo())
        window = self.launch("photo.png")
        xdotool("key", "r", "Return")
        window.press("Page_Down")
        xdotool("key", "Left", "Up")
        window.save("work.seedcut")
        self.assertEqual(json.loads(self.read("work.seedcut"))["objects"], [])

    def test_moved_image_is_located(self):
        self.cli("photo.png --seeds seeds.png --save-project work.seedcut")
        (self.folder / "photo.png").rename(self.folder / "moved.png")
        window = self.launch()
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "work.seedcut")
        window.answer("Image Not Found", "alt+l")
        window.choose_file("Locate Image", "moved.png")
        window.settle()
        window.focus("Seedcut$")
        xdotool("key", "ctrl+q")
        window.answer("Save Changes", "alt+s")
        self.assertEqual(window.process.wait(30), 0)
        self.assertEqual(json.loads(self.read("work.seedcut"))["image"]["path"], "moved.png")


if __name__ == "__main__":
    unittest.main()
