import json
import unittest

import numpy as np
from fixtures import disc, disc_photo
from image_fixtures import ImageFileTest

NO_DATA = 42113


def spread(values):
    return np.std(values.astype(float))


class SettingsTest(ImageFileTest):
    def test_it_removes_most_noise_unasked(self):
        clean = disc_photo(noise=0).astype(float)
        report = self.report("photo.png --denoise bm3d --sigma auto -o bm3d.png")["denoise"]
        self.assertAlmostEqual(report["noise"], 8.9, delta=0.6)
        self.assertLess(spread(self.load("bm3d.png") - clean), 8.9 / 5)

    def test_shown_settings_and_projects_repeat_the_result(self):
        shown = self.report(
            "photo.png --denoise bm3d --strength 0.8 --remove-hot-pixels -o auto.png"
            " --save-project work.seedcut"
        )["denoise"]
        self.assertIs(shown["remove-hot-pixels"], True)
        keys = ("strength", "chroma", "detail-smoothing", "sigma")
        flags = " ".join(f"--{key} {shown[key]}" for key in keys)
        self.cli(f"photo.png --denoise bm3d {flags} --remove-hot-pixels -o typed.png")
        self.cli("work.seedcut -o replay.png")
        self.assert_same("auto.png", "typed.png")
        self.assert_same("auto.png", "replay.png")

    def test_no_strength_and_no_noise_change_nothing(self):
        self.cli("photo.png --denoise bm3d --strength 0 -o out.png")
        self.assert_same("photo.png", "out.png")
        self.save("drawing.png", disc_photo(noise=0))
        self.cli("drawing.png --denoise bm3d -o out.png")
        self.assert_same("drawing.png", "out.png")

    def test_a_given_sigma_serves_where_none_is_measured(self):
        self.save("strip.png", disc_photo()[:12])
        self.cli("strip.png --denoise bm3d --sigma 9 -o out.png")
        self.assertLess(spread(self.load("out.png") - disc_photo(noise=0)[:12].astype(float)), 3)

    def test_a_project_without_a_method_keeps_tv(self):
        self.cli("photo.png --denoise tv -o tv.png --save-project work.seedcut")
        project = json.loads(self.read("work.seedcut"))
        del project["settings"]["method"]
        self.write("work.seedcut", json.dumps(project))
        self.cli("work.seedcut -o replay.png")
        self.assert_same("tv.png", "replay.png")

    def test_refusals(self):
        for options, word in (
            ("--denoise bm3d --lambda 1", "--lambda"),
            ("--denoise dct --strength 2", "--strength"),
            ("--denoise bm3d --strength -1", "range"),
            ("--remove-hot-pixels", "--denoise"),
        ):
            with self.subTest(options):
                self.assert_refused(f"photo.png -o out.png {options}", 2, word)


class MicroscopeTest(ImageFileTest):
    def convert(self, samples, flags, **options):
        self.save_tiff("in.tif", samples, photometric="minisblack", **options)
        self.cli(f"in.tif {flags} -o out.tif")
        return self.load_tiff("out.tif")

    def test_photon_counts_keep_their_means(self):
        inside = disc(320, 240)
        counts = np.random.default_rng(1).poisson(np.where(inside, 40, 1.5))
        found = self.convert(counts.astype("f4"), "--denoise bm3d")
        for part in (np.s_[100:140, 140:180], np.s_[:30]):
            self.assertAlmostEqual(found[part].mean() / counts[part].mean(), 1, delta=0.01)
            self.assertLess(spread(found[part]), spread(counts[part]) / 4)

    def test_each_channel_is_denoised_on_its_own(self):
        random = np.random.default_rng(1)
        sigmas = np.array([400, 0, 100, 30, 600])
        clean = np.where(disc(160, 120)[..., None], [9000, 7000, 6000, 900, 30000], 0)
        clean = clean + np.array([3000, 2000, 1000, 400, 9000])
        noisy = np.rint(clean + sigmas * random.normal(size=clean.shape)).astype("u2")
        noisy[5, 5, 4] = 1
        options = {"planarconfig": "contig", "extratags": [(NO_DATA, "s", 0, "1")]}
        for method in ("bm3d", "dct"):
            with self.subTest(method):
                found = self.convert(noisy, f"--denoise {method}", **options)
                self.assertEqual(found[5, 5, 4], 1)
                errors = (found - clean)[10:].std(axis=(0, 1))
                np.testing.assert_array_less(errors, sigmas / 3 + 0.5)

    def test_hot_pixels_go_only_when_asked(self):
        noisy = np.random.default_rng(1).normal(800, 20, (120, 160)).astype("u2")
        noisy[::17, ::13] = 60000
        self.assertEqual(self.convert(noisy, "--denoise bm3d")[17, 13], 60000)
        found = self.convert(noisy, "--denoise bm3d --remove-hot-pixels")
        self.assertLess(np.abs(found.astype(int) - 800).max(), 70)


if __name__ == "__main__":
    unittest.main()
