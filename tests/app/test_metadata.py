import unittest

from fixtures import disc_photo
from image_fixtures import ImageFileTest, with_chunks
from numpy.testing import assert_allclose
from PIL import Image

CARRIERS = ("out.jpg", "out.png", "out.tif", "out.webp", "out.jxl")
ARTIST = 315
NOTICE = "© Ünal & Co <2024>"


class MetadataTest(ImageFileTest):
    def dpi(self, name):
        with Image.open(self.folder / name) as image:
            return image.info.get("dpi")

    def tagged(self, name, *tags):
        self.save(name, disc_photo())
        self.tool("exiftool", "-overwrite_original", *tags, name)

    def values(self, name):
        return [str(value) for value in self.metadata(name).values()]

    def test_resolution_is_kept(self):
        for source in ("in.jpg", "in.png", "in.tif", "in.bmp"):
            self.save(source, disc_photo(), dpi=(300, 1200))
            for name in ("out.jpg", "out.png", "out.tif"):
                self.cli(f"{source} -o {name}")
                assert_allclose([*map(float, self.dpi(name))], (300, 1200), atol=0.02)
        for name in ("out.webp", "out.jxl"):
            self.cli(f"in.png -o {name}")
            self.cli(f"{name} -o back.jpg")
            self.assertEqual(self.dpi("back.jpg"), (300, 1200))

    def test_resolution_is_not_invented(self):
        for name in CARRIERS:
            self.cli(f"photo.png -o {name}")
            self.cli(f"{name} -o back.png")
            self.assertIsNone(self.dpi("back.png"))
        self.assertEqual(self.metadata("out.jpg")["JFIF:ResolutionUnit"], 0)
        self.assertEqual(self.metadata("out.tif")["EXIF:ResolutionUnit"], 1)

    def test_rights_are_kept(self):
        for source, tag in (
            ("in.jpg", "EXIF:Copyright"),
            ("in.jpg", "XMP-dc:Rights"),
            ("in.jpg", "IPTC:CopyrightNotice"),
            ("in.tif", "EXIF:Copyright"),
            ("in.tif", "IPTC:CopyrightNotice"),
            ("in.png", "XMP-dc:Rights"),
            ("in.png", "PNG:Copyright"),
            ("in.png", "IPTC:CopyrightNotice"),
        ):
            self.tagged(source, f"-{tag}={NOTICE}")
            for name in CARRIERS:
                with self.subTest(f"{source} {tag} {name}"):
                    self.cli(f"{source} -o {name}")
                    self.assertIn(NOTICE, self.values(name))
        self.assertIn("rights", self.cli("in.jpg -o out.gif").stderr)

    def test_exif_as_gimp_writes_it_into_png(self):
        exif = Image.Exif()
        exif[ARTIST] = "Ada"
        block = exif.tobytes()
        text = f"\nexif\n{len(block):8}\n{block.hex(chr(10), -36)}\n"
        chunk = b"Raw profile type exif\0" + text.encode()
        self.write("in.png", with_chunks(self.read("photo.png"), tEXt=chunk))
        self.cli("in.png -o out.jpg")
        self.assertEqual(self.metadata("out.jpg")["EXIF:Artist"], "Ada")

    def test_location_is_opt_in(self):
        places = ["-XMP:GPSLatitude=52.5", "-XMP:City=Atlantis", "-IPTC:Province-State=Lemuria"]
        self.tagged("in.jpg", *places, "-XMP:LocationShownCity=Ys", f"-XMP-dc:Rights={NOTICE}")
        secrets = {"52.5", "Atlantis", "Lemuria", "Ys"}
        for name in CARRIERS:
            with self.subTest(name):
                self.cli(f"in.jpg -o {name}")
                self.assertEqual({NOTICE, *secrets} & set(self.values(name)), {NOTICE})
                self.cli(f"in.jpg --keep-location -o {name}")
                self.assertLessEqual(secrets, set(self.values(name)))


if __name__ == "__main__":
    unittest.main()
