import subprocess
import sys
import unittest
from pathlib import Path

from fixtures import ScratchTest

SCRIPT = Path(__file__).parents[2] / "build-aux/includes.py"


def function(name, calls):
    return f"void\n{name} (void)\n{{\n  {calls} ();\n}}\n"


class IncludesTest(ScratchTest):
    def faults(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, text)
        done = subprocess.run(
            [sys.executable, SCRIPT, self.folder], capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, int(done.stderr != ""))
        return done.stderr

    def test_one_way(self):
        files = {
            "ui/a/a.c": '#include "app/b/b.h"\n' + function("sc_a", calls="sc_b"),
            "app/b/b.h": "void sc_b (void);\n",
            "app/b/b.c": '#include "app/b/b.h"\n' + function("sc_b", calls="/* sc_a */ abort"),
        }
        self.assertEqual(self.faults(files), "")

    def test_layers(self):
        files = {"gpu/a/a.cu": '#include "app/b.h"', "app/b.h": "#include <gtk/gtk.h>"}
        self.assertRegex(self.faults(files), "a.cu includes app/b.h\n.*b.h includes gtk/gtk.h")

    def test_files(self):
        files = {
            "app/x/a.c": '#include "app/x/b.h"',
            "app/x/b.c": '#include "a.h"',
            "app/x/a.h": "",
            "app/x/b.h": "",
        }
        self.assertIn("app/x/a -> app/x/b", self.faults(files))

    def test_back_ends(self):
        files = {
            "gpu/x/a.h": "extern const Ops sc_a_cpu;\n",
            "gpu/x/a.c": function("sc_a", calls="sc_a_cpu.run"),
            "gpu/x/a-cpu.c": '#include "gpu/x/a.h"\nconst Ops sc_a_cpu = { run };\n',
        }
        self.assertEqual(self.faults(files), "")
        calling = {"gpu/x/a-cpu.c": '#include "gpu/x/a.h"\n' + function("sc_a_cpu", calls="abort")}
        self.assertIn("gpu/x/a-cpu.c includes gpu/x/a.h", self.faults(calling))

    def test_folders(self):
        files = {
            "app/x/a.c": '#include "app/y/b.h"',
            "app/y/c.c": '#include "app/x/d.h"',
            "app/y/b.h": "",
            "app/x/d.h": "",
        }
        self.assertIn("app/x/ -> app/y/", self.faults(files))

    def test_a_shared_header_hides_nothing(self):
        files = {
            "ui/x/all.h": "void sc_a (void);\nvoid sc_b (void);\n",
            "ui/x/a.c": '#include "ui/x/all.h"\n' + function("sc_a", calls="sc_b"),
            "ui/x/b.c": '#include "ui/x/all.h"\n' + function("sc_b", calls="sc_a"),
        }
        self.assertIn("ui/x/a.c uses sc_b of ui/x/b.c", self.faults(files))


if __name__ == "__main__":
    unittest.main()
