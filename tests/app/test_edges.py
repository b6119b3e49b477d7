"""The soft edge on the command line: its width, trimaps, thin parts and projects."""

import json
import unittest

import numpy as np
from fixtures import ScratchTest, disc, disc_photo

ROWS, COLUMNS = np.indices((240, 320))
RADII = np.hypot(COLUMNS - 160, ROWS - 120)
# A ball that is hard on the left, and fades out over 30 pixels on the right.
FADE = 1 + 29 * np.clip((COLUMNS - 160) / 30, 0, 1)
TRUTH = np.clip(0.5 + (70 - RADII) / FADE, 0, 1)
FADING = (COLUMNS > 200) & (abs(RADII - 70) < 15)
TRIMAP = np.select([RADII < 50, RADII < 90], [255, 128]).astype(np.uint8)


class EdgeTest(ScratchTest):
    def setUp(self):
        super().setUp()
        alpha = TRUTH[..., None]
        ground = np.array((50, 100, 150)) + 12 * np.sin(ROWS / 9 + COLUMNS / 23)[..., None]
        self.save("ball.png", (alpha * (220, 170, 60) + (1 - alpha) * ground).astype(np.uint8))
        self.save("hard.png", (TRUTH > 0.5).astype(np.uint8) * 255)
        self.save("trimap.png", TRIMAP)

    def matte(self, command):
        self.cli(f"{command} --matte matte.png")
        return self.load("matte.png") / 255

    def test_the_width_is_found_locally(self):
        error = abs(self.matte("ball.png --from-mask hard.png") - TRUTH)
        self.assertLess(error[FADING].mean(), 0.08)
        self.assertLess(error[(COLUMNS < 130) & (abs(RADII - 70) > 1.5)].max(), 0.02)

    def test_a_hard_product_on_a_small_image_stays_crisp(self):
        self.save("small.png", disc_photo(64, 48, noise=4))
        self.save("small-mask.png", disc(64, 48).astype(np.uint8) * 255)
        matte = self.matte("small.png --from-mask small-mask.png")
        self.assertLess(abs(matte - disc(64, 48)).max(), 0.1)

    def test_edge_width_limits_the_band(self):
        for width in (0, 3, 10):
            with self.subTest(width=width):
                matte = self.matte(f"ball.png --from-mask hard.png --edge-width {width}")
                soft = matte != (TRUTH > 0.5)
                self.assertEqual(soft.any(), width > 0)
                self.assertFalse(soft[abs(RADII - 70) > width].any())

    def test_a_trimap_stands_in_for_the_cut(self):
        matte = self.matte("ball.png --trimap trimap.png")
        np.testing.assert_array_equal(matte[TRIMAP != 128], TRIMAP[TRIMAP != 128] / 255)
        self.assertLess(abs(matte - TRUTH)[FADING].mean(), 0.08)

    def test_what_a_trimap_knows_stays_hard(self):
        trimap = np.where(ROWS < 120, TRIMAP, self.load("hard.png"))
        self.save("half.png", trimap)
        matte = self.matte("ball.png --trimap half.png")
        np.testing.assert_array_equal(matte[120:], trimap[120:] / 255)
        self.assertGreater(len(np.unique(matte[:120])), 100)

    def test_a_trimap_reaches_beyond_the_edge_width(self):
        self.assertLess(
            abs(self.matte("ball.png --trimap trimap.png --edge-width 2") - TRUTH)[FADING].mean(),
            0.08,
        )
        hard = self.matte("ball.png --trimap trimap.png --edge-width 0")
        self.assertEqual(set(np.unique(hard)), {0, 1})

    def test_bad_trimaps_are_refused(self):
        self.save("no-white.png", np.minimum(TRIMAP, 128))
        self.save("narrow.png", TRIMAP[:, :100])
        for name in ("no-white.png", "narrow.png", "absent.png"):
            with self.subTest(name=name):
                self.assert_refused(f"ball.png --trimap {name} --matte matte.png", 1, name)

    def test_a_project_keeps_the_trimap_and_the_width(self):
        for prompt in ("--trimap trimap.png", "--from-mask hard.png --edge-width 6"):
            with self.subTest(prompt=prompt):
                first = self.matte(f"ball.png {prompt} --save-project ball.seedcut")
                np.testing.assert_array_equal(self.matte("ball.seedcut"), first)

    def test_edge_marks_of_a_project(self):
        before = self.matte("ball.png --from-mask hard.png --edge-width 3 --save-project a.seedcut")
        project = json.loads(self.read("a.seedcut"))
        arc = [
            (160 + 70 * np.cos(turn), 120 + 70 * np.sin(turn)) for turn in np.arange(-1.5, 1.6, 0.1)
        ]
        refine = [round(value) for x, y in arc for value in (x, y, 44)]
        project["edge-marks"] = {
            "strokes": [{"label": 1, "dabs": refine}, {"label": 2, "dabs": [90, 120, 20]}]
        }
        self.write("a.seedcut", json.dumps(project))
        after = self.matte("a.seedcut")

        kept = np.hypot(COLUMNS - 90, ROWS - 120) < 9
        self.assertLess(abs(after - TRUTH)[FADING].sum(), abs(before - TRUTH)[FADING].sum() / 3)
        self.assertFalse(np.array_equal(before[kept], TRUTH[kept] > 0.5))
        np.testing.assert_array_equal(after[kept], TRUTH[kept] > 0.5)

    def test_a_banana_on_white_keeps_its_stem(self):
        body = np.hypot((COLUMNS - 160) / 120, (ROWS - 130) / 35) < 1
        stem = (abs(COLUMNS - 230) < 5) & (ROWS > 65) & (ROWS < 130) & ~body
        spots = np.random.default_rng(1).random((60, 80)).repeat(4, 0).repeat(4, 1) < 0.3
        photo = np.full((240, 320, 3), 255, np.uint8)
        photo[body], photo[body & spots], photo[stem] = (220, 180, 30), (120, 70, 20), (30, 25, 20)
        seeds = np.zeros((240, 320), np.uint8)
        seeds[128:132, 80:140], seeds[20:24, 20:300] = 1, 2
        self.save("banana.png", photo)
        self.save("strokes.png", seeds)

        matte = self.matte("banana.png --seeds strokes.png --mask mask.png --crop -o cropped.png")
        self.assertLess(self.load("mask.png")[stem].mean(), 128, "the cut is meant to lose it")
        self.assertGreater(matte[stem].mean(), 0.95)
        self.assertLess(matte[~body & ~stem].max(), 0.1)
        self.assertGreaterEqual(len(self.load("cropped.png")), np.ptp(ROWS[body | stem]) + 1)


if __name__ == "__main__":
    unittest.main()
