"""Makes and inspects image files that Pillow cannot."""

import json
import struct
import subprocess
import zlib

import numpy as np
import tifffile
from fixtures import ScratchTest

HEIGHT, WIDTH = 40, 56


def noise(dtype, high, *channels):
    values = np.random.default_rng(1).random((HEIGHT, WIDTH, *channels))
    return (values * high).astype(dtype)


def with_chunks(png, **chunks):
    """Puts the chunks after a PNG's header."""
    parts = (name.encode() + data for name, data in chunks.items())
    packed = (struct.pack(">I", len(p) - 4) + p + struct.pack(">I", zlib.crc32(p)) for p in parts)
    return png[:33] + b"".join(packed) + png[33:]


def packed_tiff(samples, bits):
    """Grey or RGB, with each row's samples packed into whole bytes."""
    height, width, count = np.atleast_3d(samples).shape
    digits = samples.reshape(height, -1, 1) >> np.arange(bits - 1, -1, -1) & 1
    data = np.packbits(digits.reshape(height, -1), axis=1).tobytes()
    tags = {256: width, 257: height, 258: bits, 259: 1, 262: 1 if count == 1 else 2, 273: 8}
    tags |= {277: count, 278: height, 279: len(data)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    directory = struct.pack("<H", len(tags)) + entries + bytes(4)
    return b"II*\0" + struct.pack("<I", 8 + len(data)) + data + directory


class ImageFileTest(ScratchTest):
    def tool(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def save_tiff(self, name, samples, **options):
        tifffile.imwrite(self.folder / name, samples, **options)

    def load_tiff(self, name):
        return tifffile.imread(self.folder / name)

    def tiff_tags(self, name):
        with tifffile.TiffFile(self.folder / name) as tiff:
            return {tag.code: tag.value for tag in tiff.pages[0].tags}

    def metadata(self, name):
        """By ExifTool's names, such as XMP:Rights."""
        return json.loads(self.tool("exiftool", "-json", "-G", "-n", name))[0]
