"""Where outputs go, and what a run leaves behind."""

import bisect
import json
import os
import resource
import signal
import subprocess
import time
import unittest
from urllib.parse import unquote_to_bytes

import numpy as np
from fixtures import ScratchTest, disc, disc_photo
from numpy.testing import assert_array_equal


class ProcessTest(ScratchTest):
    def start(self, command, **options):
        words = ["seedcut-cli", *command.split()]
        return subprocess.Popen(words, cwd=self.folder, stderr=subprocess.PIPE, **options)

    def pipe(self, command, contents=None, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stdin": subprocess.PIPE, **options}
        with self.start(command, **options) as process:
            output, self.messages = process.communicate(contents)
        self.assertEqual(process.returncode, status, self.messages)
        return output

    def link(self, name, target):
        (self.folder / name).symlink_to(target)


class StreamsTest(ProcessTest):
    def test_standard_streams(self):
        self.write("out.tif", self.pipe("- -o - --format tiff", self.read("photo.png")))
        self.assertEqual(self.read("out.tif")[:3], b"II*")
        self.assert_same("out.tif", "photo.png")
        self.write("mask.png", self.pipe("photo.png --seeds - --mask -", self.read("seeds.png")))
        assert_array_equal(self.load("mask.png") > 0, disc(320, 240))
        project = self.pipe("- --save-project -", self.read("photo.png"))
        self.pipe("- -o again.png", project)
        self.assert_same("again.png", "photo.png")
        self.assertFalse((self.folder / "-").exists())

    def test_a_stream_serves_once(self):
        for flags in (
            "-o - --json",
            "--seeds seeds.png -o - --mask -",
            "--seeds - --palette - --json",
        ):
            self.assert_refused(f"photo.png {flags}", 2, "standard")
        with open(self.folder / "photo.png", "rb") as photo:
            self.pipe("- -o photo.png", status=2, stdin=photo)

    def test_a_failed_run_sends_nothing(self):
        self.assertEqual(self.pipe("photo.png -o - --histogram no/a.csv", status=1), b"")

    def test_links_stay(self):
        (self.folder / "sub").mkdir()
        self.link("sub/dangling.png", "../new.png")
        self.link("circle.png", "circle.png")
        self.cli("photo.png -o sub/dangling.png")
        self.assert_same("new.png", "photo.png")
        self.assert_refused("photo.png -o circle.png", 1, "symbolic links")
        for name in ("sub/dangling.png", "circle.png"):
            self.assertTrue((self.folder / name).is_symlink())

    def test_a_link_to_an_open_file(self):
        self.write("log", "before\n")
        with open(self.folder / "log", "a+b") as log:
            self.link("open.csv", f"/proc/self/fd/{log.fileno()}")
            (self.folder / "log").unlink()
            self.cli("photo.png --histogram open.csv", pass_fds=[log.fileno()])
            log.seek(0)
            self.assertEqual(log.read(18), b"before\nr,g,b,count")
        self.assertTrue((self.folder / "open.csv").is_symlink())

    def test_a_named_pipe_stays(self):
        os.mkfifo(self.folder / "pipe.png")
        with self.start("photo.png -o pipe.png"):
            self.write("out.png", self.read("pipe.png"))
        self.assert_same("out.png", "photo.png")
        self.assertTrue((self.folder / "pipe.png").is_fifo())


class InputsStayTest(ProcessTest):
    def test_images_of_projects(self):
        (self.folder / "out").mkdir()
        self.save("out/photo.png", disc_photo(40, 30))
        self.cli("out/photo.png --save-project other.seedcut")
        before = self.read("out/photo.png")
        for command in (
            "photo.png other.seedcut --output-dir out",
            "photo.png --recipe other.seedcut --output-dir out",
            "photo.png --recipe other.seedcut -o out/photo.png",
            "out/photo.png --output-dir new/../out",
        ):
            self.assert_refused(command, 2, "overwrite")
        self.assertEqual(self.read("out/photo.png"), before)

    def test_outputs_that_meet_through_links(self):
        (self.folder / "real").mkdir()
        self.link("linked", "real")
        self.link("dangling.png", "real/a.png")
        for other in ("linked/a.png", "dangling.png"):
            command = f"photo.png --seeds seeds.png -o real/a.png --mask {other}"
            self.assert_refused(command, 2, "Two outputs")


class ReportTest(ProcessTest):
    def test_a_lost_report_is_a_failure(self):
        reading, writing = os.pipe()
        os.close(reading)
        for command in ("photo.png --json", "photo.png seeds.png --json", "--list-devices"):
            for options in ({"stdout": writing}, {"preexec_fn": lambda: os.close(1)}):
                self.pipe(command, status=1, **options)
                self.assertIn(b"Cannot write the report", self.messages)
        os.close(writing)

    def test_names_that_are_not_utf_8(self):
        names = [b"caf\xe9.png", b"caf\xe8.png", b"lost\xff.png"]
        for name in names[:2]:
            self.write(os.fsdecode(name), self.read("photo.png"))
        lines = self.cli(*names, "--json", status=1).stdout.splitlines()
        reports = [json.loads(line) for line in lines]
        self.assertCountEqual([unquote_to_bytes(each["input_escaped"]) for each in reports], names)
        self.assertEqual(len({each["input"] for each in reports}), 3)


class EndTest(ProcessTest):
    def test_signals_leave_no_temporary_file(self):
        # Nobody reads the pipe, which holds the run just before it puts its files in place.
        os.mkfifo(self.folder / "pipe.csv")
        before = sorted(self.folder.iterdir())
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.start(
                "photo.png -o out.png --histogram pipe.csv",
                preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL),
            ) as process:
                while not list(self.folder.glob(".seedcut-*")) and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(sorted(self.folder.iterdir()), before)

    def limited(self, megabytes, command):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

        environment = {**os.environ, "SEEDCUT_THREADS": "2", "VIPS_CONCURRENCY": "1"}
        with self.start(f"{command} --device cpu", preexec_fn=limit, env=environment) as process:
            return process.communicate()[1].decode(), process.returncode

    def test_a_batch_fits_where_each_file_does(self):
        if self.limited(200, "photo.png -o out.png")[1] != 0:
            self.skipTest("this build needs more address space, as under a sanitizer")
        names = [f"{number}.jpg" for number in range(4)]
        for name in names:
            self.save(name, np.zeros((4000, 4000, 3), np.uint8))
        flags = "--output-dir out --format jpg"
        messages, status = self.limited(200, f"0.jpg {flags}")
        self.assertEqual(status, 1)
        self.assertRegex(messages, r"^[^\n]*0.jpg: [^\n]*memory[^\n]*\n[^\n]*1 failed\n$")
        self.assertEqual(self.limited(420, f"0.jpg {flags}")[1], 0)
        messages, status = self.limited(420, f"{' '.join(names)} {flags}")
        self.assertEqual((messages, status), ("seedcut-cli: 4 done, 0 skipped, 0 failed\n", 0))

    def test_a_batch_needs_no_more_than_one_file(self):
        if self.limited(200, "photo.png -o out.png")[1] != 0:
            self.skipTest("this build needs more address space, as under a sanitizer")
        for name in ("a.png", "b.png", "c.png"):
            self.save(name, np.zeros((2000, 2000, 3), np.uint8))
        flags = "--output-dir out --format jpg"
        least = bisect.bisect(
            range(256), False, key=lambda size: self.limited(size, f"a.png {flags}")[1] == 0, lo=64
        )
        self.assertEqual(self.limited(least + 3, f"a.png b.png c.png {flags}")[1], 0)

    def test_a_million_points_can_be_saved_again(self):
        dabs = [160, 120, 9] * 1_000_050
        project = {
            "format": "seedcut-project",
            "version": 1,
            "strokes": [{"label": 1, "dabs": dabs}],
        }
        project["image"] = {"path": "photo.png", "width": 320, "height": 240}
        self.write("many.seedcut", json.dumps(project))
        self.cli("many.seedcut --save-project again.seedcut --save-seeds first.png")
        self.cli("again.seedcut --save-seeds second.png")
        self.assertTrue(self.load("first.png").any())
        self.assert_same("first.png", "second.png")


if __name__ == "__main__":
    unittest.main()
