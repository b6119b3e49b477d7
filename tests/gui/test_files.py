import unittest

import numpy as np
from driver import xdotool
from fixtures import WindowTest, disc_photo


class FilesTest(WindowTest):
    def test_damaged_file_opens_on_request(self):
        self.save("whole.jpg", disc_photo(), quality=95)
        self.write("damaged.jpg", self.read("whole.jpg")[:20000])
        window = self.launch()
        xdotool("key", "ctrl+o")
        window.choose_file("Open Image", "damaged.jpg")
        window.focus("Could Not Open")
        xdotool("sleep", 0.5, "key", "alt+o")
        self.assertIn("damaged", window.wait_for("toast")["text"])
        window.settle()
        window.focus("Seedcut$")
        window.export("ctrl+e", "out.jxl")
        self.cli("out.jxl -o out.png")
        self.cli("whole.jpg -o whole.png")
        np.testing.assert_array_equal(self.load("out.png")[:30], self.load("whole.png")[:30])


if __name__ == "__main__":
    unittest.main()
