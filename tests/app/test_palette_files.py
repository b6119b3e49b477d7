import unittest

import numpy as np
from fixtures import ScratchTest, disc, disc_photo
from PIL import Image


class PaletteFilesTest(ScratchTest):
    def palette_of(self, name, count):
        with Image.open(self.folder / name) as image:
            self.assertEqual(image.mode, "P")
            entries = np.reshape(image.getpalette()[: 3 * count], (-1, 3))
            return [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in entries], np.array(
                image.convert("RGBA")
            )

    def test_indexed_files_hold_the_palette(self):
        shown = [e["color"] for e in self.report("photo.png --colors 11 -o plain.png")["palette"]]
        for name in ("out.png", "out.gif"):
            self.cli(f"photo.png --colors 11 --indexed -o {name}")
            palette, pixels = self.palette_of(name, 11)
            self.assertEqual(palette, shown)
            np.testing.assert_array_equal(pixels[..., :3], self.load("plain.png"))

    def test_transparency_takes_an_entry(self):
        for name in ("out.png", "out.gif"):
            done = self.cli(f"photo.png --seeds seeds.png --colors 256 --indexed -o {name}")
            self.assertIn("255", done.stderr)
            np.testing.assert_array_equal(self.palette_of(name, 1)[1][..., 3], 255 * disc(320, 240))

    def test_saved_palettes_load(self):
        for name in (f"saved.{end}" for end in ("gpl", "hex", "pal", "aco", "ase", "PNG")):
            first = self.report(f"photo.png --colors 7 --save-palette {name} -o fitted.png")
            second = self.report(f"photo.png --palette {name} -o loaded.png")
            self.assertEqual(first["palette"], second["palette"])
            self.assert_same("fitted.png", "loaded.png")

    def test_palettes_as_people_write_them(self):
        for text in (
            "\ufeff#FF0000\r\n\r\n; sky\r\n0000ff \r\n",
            "# my colors\n#f00 red\n// more\n  #0000FF",
            "\ufeffGIMP Palette\r\nName: x\r\nColumns: 2\r\n# note\r\n"
            "255 0 0\tRed\r\n\r\n  0   0 255\r\n",
        ):
            self.write("colors.txt", text)
            found = self.report("photo.png --palette colors.txt")["palette"]
            self.assertEqual([entry["color"] for entry in found], ["#ff0000", "#0000ff"])
        mixed = self.report("photo.png --palette colors.txt --colors 5")["palette"]
        self.assertEqual((len(mixed), mixed[1]["color"]), (5, "#0000ff"))
        self.assert_refused("photo.png --palette colors.txt --colors 1 -o no.png", 2, "at least 2")

    def test_bad_palettes(self):
        for text, cause in (
            ("#ff0000\r\n\r\n#12345g\r\n", "Line 3"),
            ("GIMP Palette\n1 2 3\n1 2 256\n", "Line 3"),
            ("; nothing\n", "no colors"),
            ("#123456\n" * 257, "256"),
            (" " * (2 << 20), "1 MiB"),
        ):
            self.write("bad.txt", text)
            self.assert_refused("photo.png --palette bad.txt -o no.png", 1, "bad.txt", cause)

    def test_dither_keeps_the_mean(self):
        ramp = np.tile(np.arange(256, dtype=np.uint8), (256, 1))
        self.save("ramp.png", ramp)
        self.write("ink.hex", "000000\nffffff\n")
        self.cli("ramp.png --palette ink.hex --dither -o out.png")
        means = self.load("out.png").reshape(256, 16, 16).mean(axis=(0, 2))
        np.testing.assert_allclose(means, np.arange(7.5, 256, 16), atol=6)

    def test_histogram(self):
        self.cli("photo.png --histogram counts.csv --bins 5")
        bins = disc_photo().astype(int) * 5 // 256 @ (25, 5, 1)
        counts = enumerate(np.bincount(bins.ravel(), minlength=125))
        rows = "".join(f"{i // 25},{i // 5 % 5},{i % 5},{count}\n" for i, count in counts)
        self.assertEqual(self.read("counts.csv").decode(), f"r,g,b,count\n{rows}")

    def test_wrong_usage(self):
        for options, word in (
            ("--dither", "--colors"),
            ("--colors 257", "256"),
            ("--bins 4", "--histogram"),
            ("--histogram h.csv --bins 65", "64"),
            ("--save-palette p.gpl", "--colors"),
        ):
            self.assert_refused(f"photo.png -o out.png {options}", 2, word)
        self.assert_refused("photo.png --indexed -o out.jpg", 2, "PNG or GIF")


if __name__ == "__main__":
    unittest.main()
