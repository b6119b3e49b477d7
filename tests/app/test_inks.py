import json
import os
import unittest
from xml.etree import ElementTree

import gi
import numpy as np
from fixtures import ScratchTest, disc, disc_photo
from PIL import Image
from scipy import ndimage

gi.require_version("GdkPixbuf", "2.0")
from gi.repository import GdkPixbuf  # noqa: E402

SVG = "{http://www.w3.org/2000/svg}"
INKS = np.array([(250, 245, 230), (220, 40, 40), (30, 110, 200), (10, 10, 10)], np.uint8)


def rgb(code):
    return tuple(bytes.fromhex(code.lstrip("#")))


def blobs(scale):
    noise = np.random.default_rng(2).random((4, 120, 160))
    return ndimage.gaussian_filter(noise, (0, scale, scale)).argmax(0)


def smallest_island(pixels):
    islands = (ndimage.label(pixels == value)[0] for value in np.unique(pixels))
    return min(np.bincount(each.ravel())[1:].min() for each in islands)


class InkTest(ScratchTest):
    def inks(self, command):
        return {ink["color"]: ink["pixels"] for ink in self.report(command)["palette"]}

    def render(self, name, width, height):
        """By librsvg."""
        path = str(self.folder / name)
        picture = GdkPixbuf.Pixbuf.new_from_file_at_scale(path, width, height, False)
        return np.frombuffer(picture.get_pixels(), np.uint8).reshape(height, width, 4).astype(int)

    def trace(self, indices):
        self.save("flat.png", INKS[indices])
        self.cli("flat.png --colors 4 -o poster.svg")


class RecolorTest(InkTest):
    def test_the_ink_keeps_its_pixels(self):
        first, *others = self.inks("photo.png --colors 4 -o before.png")
        self.cli(f"photo.png --colors 4 --recolor {first[1:]}=00ff00 -o after.png")
        expected = self.load("before.png")
        expected[(expected == rgb(first)).all(2)] = (0, 255, 0)
        np.testing.assert_array_equal(self.load("after.png"), expected)
        self.assertEqual(len(others), 3)

    def test_merged_inks_are_one_in_every_file(self):
        before = self.inks("photo.png --colors 4")
        one, kept, other, last = before
        merge = f"photo.png --colors 4 --recolor {one[1:]}={other[1:]}"
        after = self.inks(f"{merge} --save-palette inks.hex -o poster.gif --separations plates")
        self.assertEqual(list(after), [other, kept, last])
        self.assertEqual(after[other], before[one] + before[other])
        self.assertEqual(len(self.read("inks.hex").split()), 3)
        self.assertEqual(list(np.bincount(self.load("poster.gif").ravel())), list(after.values()))
        self.assertEqual(len(list((self.folder / "plates").iterdir())), 3)
        self.cli(f"{merge} -o poster.svg")
        groups = ElementTree.fromstring(self.read("poster.svg")).findall(f"{SVG}g")
        self.assertCountEqual([group.get("fill") for group in groups], after)

    def test_deep_grey_takes_a_color(self):
        self.save("scan.png", disc(64, 48).astype(np.uint16) * 50000 + 1000)
        self.cli("scan.png --colors 2 --recolor ffffff=ff0000 -o poster.png")
        self.assertEqual(list(self.load("poster.png")[24, 32]), [255, 0, 0])


class DespeckleTest(InkTest):
    def test_counts_follow(self):
        self.cli("photo.png --colors 6 -o before.gif")
        inks = self.inks("photo.png --colors 6 --despeckle 12 -o after.gif")
        after = self.load("after.gif")
        self.assertEqual(smallest_island(self.load("before.gif")), 1)
        self.assertGreaterEqual(smallest_island(after), 12)
        self.assertEqual(list(np.bincount(after.ravel(), minlength=6)), list(inks.values()))

    def test_it_suspends_dither(self):
        self.cli("photo.png --colors 3 --despeckle 4 -o plain.png")
        self.cli("photo.png --colors 3 --despeckle 4 --dither -o dithered.png")
        self.assert_same("plain.png", "dithered.png")

    def test_islands_of_one_pixel_leave_dither_on(self):
        for size in (0, 1):
            self.cli(f"photo.png --colors 3 --dither --despeckle {size} --size 200x -o {size}.gif")
        self.assert_same("0.gif", "1.gif")

    def test_an_exact_palette_is_despeckled_too(self):
        pixels = np.full((20, 20), 1000, np.uint16)
        pixels[5, 5] = 60000
        self.save("scan.png", pixels)
        self.cli("scan.png --colors 4 --despeckle 2 -o clean.png")
        self.assertEqual(len(np.unique(self.load("clean.png"))), 1)


class SeparationsTest(InkTest):
    def test_each_visible_pixel_is_in_one(self):
        visible = ~disc(320, 240)
        self.save("holed.png", np.dstack([disc_photo(), visible * np.uint8(255)]), dpi=(300, 300))
        inks = self.inks("holed.png --colors 11 -o poster.png --separations plates")
        files = sorted((self.folder / "plates").iterdir())
        self.assertEqual(len(files), 11)
        poster = self.load("poster.png")[..., :3]
        for number, (file, color) in enumerate(zip(files, inks, strict=True), 1):
            self.assertTrue(file.name.endswith(f"{number:02}-{color[1:]}.png"), file.name)
            with Image.open(file) as mask:
                self.assertEqual((mask.mode, round(mask.info["dpi"][0])), ("L", 300))
                expected = 255 * (visible & (poster == rgb(color)).all(2))
                np.testing.assert_array_equal(np.array(mask), expected)

    def test_all_or_nothing(self):
        self.cli("photo.png --colors 3 --separations plates")
        files = sorted((self.folder / "plates").iterdir())
        for file in files:
            file.unlink()
        files[-1].mkdir()
        self.assert_refused("photo.png --colors 3 --separations plates", 1, files[-1].name)


class VectorTest(InkTest):
    def test_outlines_stay_within_about_a_pixel(self):
        for scale in (0.1, 1.5, 6):
            indices = blobs(scale)
            self.trace(indices)
            drawn = self.render("poster.svg", 640, 480)[..., :3]
            large = np.kron(indices, np.ones((4, 4), int))
            for index, ink in enumerate(INKS):
                is_drawn = (drawn == ink).all(2)
                distances = ndimage.distance_transform_edt(large != index)[is_drawn]
                self.assertLess(distances.max() / 4, 1.3)
                self.assertGreater(is_drawn[large == index].mean(), 0.75)

    def test_nothing_shows_through_at_any_zoom(self):
        self.trace(blobs(2))
        for width, height in ((20, 15), (59, 44), (160, 120), (277, 208), (1500, 1125)):
            self.assertEqual(self.render("poster.svg", width, height)[..., 3].min(), 255)

    def test_a_border_has_only_its_own_two_colors(self):
        rows, columns = np.indices((400, 400))
        distances = np.hypot(rows - 203.3, columns - 190.6)
        self.trace(np.select([distances < 40, distances < 80, distances < 120], [1, 3, 2], 0))
        for side in (90, 400, 700):
            drawn = self.render("poster.svg", side, side)[..., :3]
            near = np.array(Image.fromarray(distances).resize((side, side)))
            for radius, one, other in ((40, 1, 3), (80, 3, 2), (120, 2, 0)):
                offsets = drawn[abs(near - radius) < 10] - INKS[one]
                line = INKS[other].astype(float) - INKS[one]
                beside = np.linalg.norm(np.cross(offsets, line), axis=1) / np.linalg.norm(line)
                self.assertLess(beside.max(), 3, (side, radius))

    def test_curves_are_smooth_and_corners_stay(self):
        rows, columns = np.indices((1600, 2400)) / 8 + 1 / 16
        along, across = 0.94 * columns + 0.34 * rows - 250, 0.94 * rows - 0.34 * columns - 20
        shapes = (np.hypot(rows - 100, columns - 80) < 60) + 2 * (
            np.maximum(abs(along), abs(across)) < 40
        )
        shapes[80:160, 80:240] = 3
        self.trace(shapes[4::8, 4::8])
        drawn = self.render("poster.svg", 2400, 1600)[..., None, :3]
        wrong = abs(drawn - INKS).sum(3).argmin(2) != shapes
        stairs = np.kron(shapes[4::8, 4::8], np.ones((8, 8), int)) != shapes
        self.assertLess(wrong.sum(), 0.7 * stairs.sum())
        self.assertFalse(wrong[:200, :300].any())
        self.assertFalse(ndimage.binary_erosion(wrong, iterations=3).any())
        self.assertLess(len(self.read("poster.svg")), 1500)

    def test_a_poster_ends_with_its_cut_out(self):
        self.cli("photo.png --seeds seeds.png --colors 4 --despeckle 6 -o poster.svg")
        alpha, inside = self.render("poster.svg", 320, 240)[..., 3], disc(320, 240)
        self.assertEqual(alpha[ndimage.binary_erosion(inside, np.ones((9, 9)))].min(), 255)
        self.assertEqual(alpha[~ndimage.binary_dilation(inside, iterations=2)].max(), 0)

    def test_objects_keep_their_holes_and_do_not_part(self):
        ids = np.zeros((240, 320), np.uint8)
        ids[20:220, 20:300] = 3
        ids[disc(320, 240)] = 7
        ids[110:130, 150:170] = 0
        self.save("ids.png", ids)
        self.cli("photo.png --from-mask ids.png --labels labels.png -o objects.svg")
        labels, drawn = self.load("labels.png"), self.render("objects.svg", 320, 240)
        paths = ElementTree.fromstring(self.read("objects.svg")).findall(f".//{SVG}path")
        self.assertEqual([path.get("id") for path in paths], ["object-3", "object-7"])
        for number, path in zip((3, 7), paths, strict=True):
            core = ndimage.binary_erosion(labels == number, iterations=2)
            self.assertTrue((drawn[core] == (*rgb(path.get("fill")), 255)).all())
        self.assertEqual(drawn[120, 160, 3], 0)
        self.assertEqual(drawn[ndimage.binary_erosion(labels > 0, iterations=2), 3].min(), 255)

    def test_any_name_is_valid_xml(self):
        name = "<b> & \"c\" 'd' ]]> é\x01\ufffe!"
        objects = [{"name": name, "class": "a&b", "box": [80, 40, 240, 200]}]
        self.write("objects.json", json.dumps(objects))
        self.cli("photo.png --objects objects.json -o objects.svg")
        path = ElementTree.fromstring(self.read("objects.svg")).find(f"{SVG}path")
        self.assertEqual(
            path.get("data-name"), name.replace("\x01", " ").replace("\ufffe", "\ufffd")
        )
        self.assertEqual(path.get("data-class"), "a&b")

    def test_the_locale_changes_nothing(self):
        self.cli("photo.png --colors 2 -o plain.svg")
        self.cli("photo.png --colors 2 -o german.svg", env={**os.environ, **self.locale("de_DE")})
        self.assertEqual(self.read("german.svg"), self.read("plain.svg"))

    def test_it_needs_a_palette_or_an_object(self):
        self.assert_refused("photo.png -o nothing.svg", 1, "palette", "object")


if __name__ == "__main__":
    unittest.main()
