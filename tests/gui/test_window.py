import json
import shutil
import unittest

import numpy as np
import window_latency
from driver import xdotool
from fixtures import WindowTest, disc, disc_photo

NO_GL = {"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"}


class MainJobTest(WindowTest):
    def check_main_job(self, route, **environment):
        window = self.launch("photo.png", **environment)
        window.draw([(40, 215), (160, 225), (270, 205)], button=3)
        window.current("hint", lambda hint: "object stroke is missing" in hint["text"])
        window.draw([(135, 110), (160, 130), (185, 110)])
        window.draw([(20, 60), (30, 150)])
        xdotool("key", "ctrl+z")
        frame = window.settle()
        self.assertEqual(frame["route"], route)
        self.assertEqual(frame["cpu"], "0" if self.has_gpu() else "1")
        np.testing.assert_allclose(self.shown_color(window, 160, 75), (200, 70, 60), atol=20)
        self.assertLess(self.shown_color(window, 290, 60)[2], 110)

        window.export("ctrl+m", "window-mask.png")
        window.export("ctrl+shift+m", "strokes.png")
        window.export("ctrl+e", "window-cutout.png")
        self.cli("photo.png --seeds strokes.png --mask mask.png -o cutout.png")
        self.assert_same("window-mask.png", "mask.png")
        self.assert_same("window-cutout.png", "cutout.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))
        self.assertEqual(self.load("strokes.png")[105, 25], 0)

        xdotool("key", "ctrl+q")
        window.answer("Save Changes", "alt+d")
        self.assertEqual(window.process.wait(30), 0)

    def test_best_route(self):
        self.check_main_job("interop" if self.has_gpu() else "host-copy")

    def test_host_copy_on_a_gpu(self):
        if not self.has_gpu():
            self.skipTest("there is no GPU")
        self.check_main_job("host-copy", SEEDCUT_NO_INTEROP="1")

    def test_gles(self):
        route = "interop" if self.has_gpu() else "host-copy"
        self.check_main_job(route, GDK_DEBUG="gl-gles", GDK_DISABLE="gl-api,glx")

    def test_without_gl(self):
        self.check_main_job("no-gl", **NO_GL)


class CanvasTest(WindowTest):
    def check_dabs_land(self, **environment):
        window = self.launch("photo.png", **environment)
        xdotool("key", *["bracketleft"] * 6)
        xdotool(*window.point_at(200, 100))
        window.sync()
        fitted = float(window.last("frame")["zoom"])
        xdotool("click", "--repeat", 6, 4)
        before = window.wait_for("frame", lambda frame: float(frame["zoom"]) > 3.5 * fitted)
        window.draw([(203, 98)])

        window.drag([(200, 100), (195, 103), (190, 106)], button=2)
        moved = 8.5 * float(before["zoom"])
        window.wait_for("release")
        window.current("frame", lambda frame: int(before["left"]) - int(frame["left"]) > moved)
        window.draw([(207, 101)], button=3)

        before = window.last("frame")
        xdotool("keydown", "space")
        self.addCleanup(xdotool, "keyup", "space")
        window.drag([(205, 100), (210, 100), (215, 100)])
        xdotool("keyup", "space")
        window.current("frame", lambda frame: int(frame["left"]) - int(before["left"]) > moved)

        window.export("ctrl+shift+m", "strokes.png")
        expected = np.zeros((240, 320))
        expected[98, 203], expected[101, 207] = 1, 2
        np.testing.assert_array_equal(self.load("strokes.png"), expected)

    def test_dabs_land_under_the_pointer(self):
        self.check_dabs_land()

    def test_dabs_land_at_scale_two(self):
        if int(xdotool("getdisplaygeometry").split()[1]) < 1700:
            self.skipTest("the screen is too small")
        self.check_dabs_land(GDK_SCALE="2")

    def test_eraser(self):
        window = self.launch("photo.png")
        window.draw([(140, 120), (180, 120)])
        xdotool("key", "e", "bracketright", "bracketright")
        window.draw([(160, 100), (160, 140)])
        window.export("ctrl+shift+m", "strokes.png")
        self.assertEqual(list(self.load("strokes.png")[120, [145, 160, 175]]), [1, 0, 1])


class StagesTest(WindowTest):
    def test_whole_chain_replays_on_the_command_line(self):
        window = self.launch("photo.png")
        xdotool("key", "r")
        window.draw([(70, 30), (200, 150), (250, 210)])
        for key in "dk":
            xdotool("key", key)
            window.settle()
        window.export("ctrl+e", "window.png")
        window.save("work.seedcut")
        self.assertEqual(len(self.report("work.seedcut -o replay.png")["palette"]), 16)
        self.assert_same("window.png", "replay.png")
        np.testing.assert_array_equal(self.load("window.png")[..., 3] > 127, disc(320, 240))
        xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(30), 0)

    def test_a_slider_drag_acts_at_once_and_is_one_step(self):
        window = self.launch("photo.png")
        window.draw([(150, 120), (170, 120)])
        before = int(window.last("edit")["document"])
        window.drag_slider("smoothness", [10, 20, 30])
        window.wait_for("edit", lambda edit: int(edit["document"]) >= before + 3)
        window.save("work.seedcut")
        self.assertGreater(json.loads(self.read("work.seedcut"))["settings"]["smoothness"], 1)
        xdotool("key", "ctrl+z")
        window.wait_for("edit", lambda edit: int(edit["document"]) == before)

    def test_denoising_starts_with_bm3d_and_its_strength(self):
        window = self.launch("photo.png")
        xdotool("key", "d")
        window.settle()
        before = int(window.last("edit")["document"])
        window.drag_slider("strength", [20, 40])
        window.wait_for("edit", lambda edit: int(edit["document"]) >= before + 2)
        window.save("work.seedcut")
        settings = json.loads(self.read("work.seedcut"))["settings"]
        self.assertEqual(settings["method"], "bm3d")
        self.assertGreater(settings["bm3d-strength"], 1)

    def test_held_key_shows_the_original(self):
        self.write("ink.hex", "000000\nffffff\n")
        self.cli("photo.png --palette ink.hex --save-project ink.seedcut")
        window = self.launch("ink.seedcut")
        self.assertIn(self.shown_color(window, 160, 75).sum(), (0, 765))
        xdotool("keydown", "h")
        self.addCleanup(xdotool, "keyup", "h")
        window.wait_for("frame", lambda frame: frame["split"] != "0")
        np.testing.assert_allclose(self.shown_color(window, 160, 75), (200, 70, 60), atol=20)

    def test_imports(self):
        self.save("start.png", disc(320, 240))
        window = self.launch("photo.png")
        for keys, name in (("ctrl+i", "start.png"), ("ctrl+alt+i", "seeds.png")):
            xdotool("key", keys)
            window.choose_file("Import", name)
            window.settle()
            window.focus("Seedcut$")
        window.save("work.seedcut")
        (only,) = json.loads(self.read("work.seedcut"))["objects"]
        self.assertLessEqual({"mask", "object-seeds", "background-seeds"}, only.keys())

    def test_drawing_by_keyboard(self):
        window = self.launch("photo.png")
        xdotool("key", "Return", "Left", "Return")
        window.wait_for("release")
        window.export("ctrl+m", "mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))

    def test_clearing_in_the_middle_of_a_stroke(self):
        window = self.launch("photo.png")
        xdotool("key", "Return")
        window.wait_for("edit")
        window.use_popup("F10", "l")
        window.wait_for("hint", lambda hint: "to cut it out" in hint["text"])
        xdotool("key", "Left", "Return")
        window.wait_for("release")
        self.assertIsNone(window.process.poll())

    def test_a_copy_can_be_cancelled(self):
        """A hundred thousand steps on three megapixels outlast the test."""
        self.save("large.png", disc_photo(2000, 1500))
        self.cli("large.png --denoise tv-flow --steps 1 --save-project slow.seedcut")
        project = json.loads(self.read("slow.seedcut"))
        project["settings"]["tv-flow-steps"] = 100_000
        self.write("slow.seedcut", json.dumps(project))
        window = self.launch()
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "slow.seedcut")
        window.wait_for("idle")
        # focus() would wait for a pause between the drafts, which a slow machine never has.
        xdotool("windowfocus", "--sync", window.id)
        xdotool("key", "ctrl+c")
        window.wait_for("toast", lambda toast: toast["text"] == "Copying…")
        xdotool("key", "Escape")
        window.wait_for("idle")
        xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(30), 0)

    def test_a_device_failure_is_overcome(self):
        window = self.launch("photo.png", SEEDCUT_FAULT="25")
        window.draw([(150, 120), (170, 120)])
        window.export("ctrl+m", "mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))
        window.current("failure")


class StartTest(WindowTest):
    @unittest.skipUnless(shutil.which("old-driver.so"), "old-driver.so is missing")
    def test_the_cpu_works_while_the_gpu_starts(self):
        if "no CUDA support" in self.cli("--list-devices").stderr:
            self.skipTest("this build has no CUDA")
        (self.folder / "libcuda.so.1").symlink_to(shutil.which("old-driver.so"))
        window = self.launch("photo.png", LD_LIBRARY_PATH=str(self.folder))
        window.draw([(150, 120), (170, 120)])
        window.current("status", lambda status: "The GPU is starting" in status["text"])
        self.write("start-driver", "")
        window.wait_for("status", lambda status: "driver is too old" in status["text"])
        window.export("ctrl+m", "mask.png")
        np.testing.assert_array_equal(self.load("mask.png") > 0, disc(320, 240))


class BenchmarkTest(WindowTest):
    def test_the_replay_finds_every_measure(self):
        window = self.launch("photo.png")
        route = "interop" if self.has_gpu() else "host-copy"
        strokes = [(1, [(150, 120), (170, 120)]), (2, [(40, 215), (160, 225), (270, 205)])]
        rows = dict(window_latency.replay(window, 0, route, strokes))
        self.assertEqual([measure for measure, samples in rows.items() if not samples], [])
        self.assertEqual(len(rows["release to exact cut"]), len(strokes))
        window_latency.check_against_command_line(window)


if __name__ == "__main__":
    unittest.main()
