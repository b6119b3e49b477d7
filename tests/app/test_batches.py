import os
import pty
import shutil
import subprocess
import unittest

from fixtures import ScratchTest, disc_photo, disc_seeds


class BatchTest(ScratchTest):
    def setUp(self):
        super().setUp()
        (self.folder / "strokes").mkdir()
        self.names = [f"p{i}.jpg" for i in range(6)]
        for i, name in enumerate(self.names):
            self.save(name, disc_photo(200 + i, 160))
            self.save(f"strokes/p{i}.png", disc_seeds(200 + i, 160))
        self.cli("photo.png --denoise tv --colors 4 --save-project look.seedcut")
        self.options = "--recipe look.seedcut --seeds strokes --output-dir out"
        self.command = f"{' '.join(self.names)} {self.options}"

    def assert_complete(self):
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [f"p{i}.png" for i in range(6)])
        self.cli("p4.jpg --recipe look.seedcut --seeds strokes/p4.png -o alone.png")
        self.assert_same("out/p4.png", "alone.png")

    def test_goes_on_past_a_bad_file_and_resumes(self):
        good = self.read("p2.jpg")
        self.write("p2.jpg", "bad")
        message = self.cli(self.command, status=1).stderr
        self.assertIn("p2.jpg", message)
        self.assertIn("5 done, 0 skipped, 1 failed", message)
        self.write("p2.jpg", good)
        self.assertIn("1 done, 5 skipped", self.cli(f"{self.command} --skip-existing").stderr)
        self.assert_complete()

    def test_names_that_would_meet(self):
        self.save("p1.tif", disc_photo())
        self.assert_refused(f"p1.tif {self.command}", 2, "p1.tif", "p1.jpg")
        self.assert_refused("photo.png --output-dir .", 2, "overwrite")

    def test_other_exports(self):
        self.cli("p0.jpg p1.jpg --seeds strokes --output-dir out --export mask --format tiff")
        self.assertEqual(self.load("out/p1.tif").shape, (160, 201))

    def test_progress_on_a_terminal(self):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        subprocess.run(
            ["seedcut-cli", *self.command.split()], cwd=self.folder, stderr=writer, check=True
        )
        self.assertIn(b"1 of 6", os.read(reader, 4096))

    def test_processes_share_a_folder(self):
        command = ["seedcut-cli", *self.command.split()]
        runs = [
            subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) for _ in range(3)
        ]
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        self.assert_complete()

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is missing")
    def test_gnu_parallel(self):
        line = f"CUDA_VISIBLE_DEVICES=$(({{%}} - 1)) seedcut-cli {{}} {self.options}"
        environment = {**os.environ, "HOME": str(self.folder)}
        subprocess.run(
            ["parallel", "-j", "2", "-X", line, ":::", *self.names],
            cwd=self.folder,
            env=environment,
            check=True,
            capture_output=True,
        )
        self.assert_complete()


if __name__ == "__main__":
    unittest.main()
