import struct
import unittest

import numpy as np
from fixtures import ScratchTest

ORANGE, SKY, WHITE = "#ff8000", "#3399ff", "#ffffff"


def aco(*swatches, version=1):
    name = struct.pack(">I", 2) + "a\0".encode("utf-16-be") if version == 2 else b""
    records = (struct.pack(">5H", *(value % 65536 for value in each)) + name for each in swatches)
    return struct.pack(">2H", version, len(swatches)) + b"".join(records)


def ase(*swatches):
    blocks = [struct.pack(">HI3H", 0xC001, 6, 2, ord("g"), 0)]
    for model, *values in swatches:
        body = struct.pack(f">3H4s{len(values)}fH", 2, ord("a"), 0, model, *values, 2)
        blocks.append(struct.pack(">HI", 1, len(body)) + body)
    blocks.append(struct.pack(">HI", 0xC002, 0))
    return b"ASEF" + struct.pack(">2HI", 1, 0, len(blocks)) + b"".join(blocks)


class PaletteFormatsTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.save("dot.png", np.zeros((1, 1, 3), np.uint8))

    def colors(self, contents):
        self.write("palette", contents)
        return [entry["color"] for entry in self.report("dot.png --palette palette")["palette"]]

    def test_formats_of_other_programs(self):
        self.save(
            "strip.png",
            np.uint8([[(255, 128, 0, 255)] * 2 + [(9, 9, 9, 0), (51, 153, 255, 255)]] * 3),
        )
        for contents in (
            ";paint.net Palette File\r\n;Colors: 2\r\n00123456\r\nFFFF8000\r\n803399FF\r\n",
            "FFFF8000\nFF3399FF\n",
            "JASC-PAL\r\n0100\r\n2\r\n255 128 0\r\n51 153 255\r\n",
            "GIMP Palette\nChannels: RGBA\n#\n0 0 0 0\tClear\n255 128 0 255\ta\n51 153 255 99\n",
            b"GIMP Palette\n255 128 0 0 is its name\n51 153 255 Himmel f\xfcr alle\n",
            aco((0, 65535, 32896, 0, 0), (1, 38229, 52428, 65535, 0)) + aco(version=2),
            aco() + aco((0, 65535, 32896, 0, 0), (0, 13107, 39321, 65535, 0), version=2),
            ase((b"RGB ", 1, 128 / 255, 0), (b"RGB ", 0.2, 0.6, 1)),
            self.read("strip.png"),
        ):
            with self.subTest(contents):
                self.assertEqual(self.colors(contents), [ORANGE, SKY])

    def test_color_models(self):
        for contents in (
            aco((7, 5429, 8080, 6989, 0), (8, 8000, 0, 0, 0), (2, -1, -1, -1, -1), (2, 0, 0, 0, 0)),
            ase(
                (b"LAB ", 0.5429, 80.8, 69.89),
                (b"Gray", 0.2),
                (b"CMYK", 0, 0, 0, 0),
                (b"CMYK", 1, 1, 1, 1),
            ),
        ):
            *exact, all_inks = self.colors(contents)
            self.assertEqual(exact, ["#ff0000", "#333333", WHITE])
            self.assertLess(max(bytes.fromhex(all_inks[1:])), 50)

    def test_as_people_type(self):
        for text in (
            "255 128 0\n51, 153, 255 sky 2\n255;255;255\t#ffffff",
            '"255","128","0"\n,,\n,51,153,255\n255/255/255',
            "#ff8000 #3399ff #ffffff",
            "#ff8000;#39f;#FFF;",
            "ff8000,3399ff,ffffff",
            "#ff8000,\n#3399ff,\n#ffffff,\n",
            '[\n"#ff8000", "#3399ff",\n"#ffffff"\n]',
            "#ff8000 orange 500, #3399ff sky #2\n#fff white",
            "#ff8000 ; was #ee7000\n3399ff // or #3388ff\n#ffffff # bed",
            "orange: #ff8000\n--sky: #3399ffff;\n100\u00a0#ffffff",
            "rgb(255, 128, 0), rgba(51,153,255,1)\n0xFFFFFF",
            "#faded ones\n#\n###\n#Colors: 3\n(255, 128, 0)\n39f fff",
        ):
            with self.subTest(text):
                self.assertEqual(self.colors(text), [ORANGE, SKY, WHITE])

    def test_doubtful_lines_are_named(self):
        for line in (
            "#add more later",
            "# 00ff00",
            "bad ones",
            "#fffff",
            "#ffffgg",
            "#ff8000 #3399f",
            "255 128",
            "(255, 128)",
            "100 200 300",
            "255 128 0 255",
            "255 128 0, 51 153 255",
            "0.2 0.6 1.0",
            "123456FF",
            "#ff800080",
            "rgb(100%, 50%, 0%)",
            "orange",
        ):
            with self.subTest(line):
                self.write("bad", f"#000\n\n{line}\n")
                self.assert_refused("dot.png --palette bad --json", 1, "Line 3")

    def test_broken_files(self):
        for contents, cause in (
            ("JASC-PAL\n0100\n3\n1 2 3\n", "truncated"),
            (aco((0, 1, 2, 3, 0))[:-1], "truncated"),
            (aco((3, 1, 2, 3, 0)), "Color 1"),
            (ase((b"RGB ", 1, 1, 1))[:-9], "truncated"),
            (ase((b"RGB ", 1, np.nan, 1)), "damaged"),
            (self.read("photo.png"), "256"),
        ):
            self.write("bad", contents)
            self.assert_refused("dot.png --palette bad --json", 1, cause)

    def test_the_name_decides_what_is_written(self):
        self.write("in.hex", ORANGE)
        name = "#ff8000\0".encode("utf-16-be")
        swatch = b"\0\x08" + name + struct.pack(">4s3fH", b"RGB ", 1, 128 / 255, 0, 2)
        for path, contents in (
            ("out.txt", b"#ff8000\n"),
            ("out.pal", b"JASC-PAL\r\n0100\r\n1\r\n255 128 0\r\n"),
            ("out.aco", aco((0, 65535, 32896, 0, 0))),
            ("out.ase", b"ASEF" + struct.pack(">2HIHI", 1, 0, 1, 1, len(swatch)) + swatch),
        ):
            self.cli(f"dot.png --palette in.hex --save-palette {path}")
            self.assertEqual(self.read(path), contents)
        self.assert_refused("dot.png --palette in.hex --save-palette out.act", 2, ".gpl")
        self.assert_refused("dot.png --histogram out.png", 2, ".csv")

    def test_field_files(self):
        picture = self.data("field/33-picture.png")
        palettes = set(self.data("field").glob("33-*")) - {picture}
        self.assertEqual(len(palettes), 6)
        for path in palettes:
            found = self.colors(path.read_bytes())
            self.assertEqual(found, ["#140c1c", "#d04648", "#597dce", "#6daa2c", "#deeed6"])


if __name__ == "__main__":
    unittest.main()
