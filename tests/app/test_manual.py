import re
import subprocess
import unittest
from pathlib import Path

from fixtures import ScratchTest, disc_photo, disc_seeds

ROOT = Path(__file__).parents[2]


class ManualTest(ScratchTest):
    def test_examples_run(self):
        (self.folder / "strokes").mkdir()
        (self.folder / "photos").mkdir()
        self.save("photo.jpg", disc_photo())
        self.save("photos/first.jpg", disc_photo())
        self.save("scan.tif", disc_photo()[..., 0].astype("uint16") * 4)
        self.save("strokes.png", disc_seeds())
        self.save("strokes/photo.png", disc_seeds())
        text = "".join(
            path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        )
        examples = re.findall(
            r"^(?:seedcut-cli|echo '[^']*') .*",
            "".join(re.findall(r"```sh\n(.*?)```", text, re.S)),
            re.M,
        )
        self.assertGreater(len(examples), 10)
        for example in examples:
            with self.subTest(example):
                done = subprocess.run(
                    example, shell=True, cwd=self.folder, capture_output=True, check=False
                )
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_every_flag_is_documented(self):
        flags = set(re.findall(r"--[a-z-]+", self.cli("--help").stdout))
        documented = set(re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text()))
        self.assertEqual(flags - documented, set())


if __name__ == "__main__":
    unittest.main()
