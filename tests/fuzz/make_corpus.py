"""Writes the first inputs of the image, metadata and palette fuzzers, each in its folder."""

import struct
import sys
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image, PngImagePlugin

XMP = (
    "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
    "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
    "<r:Description xmlns:dc='http://purl.org/dc/elements/1.1/' dc:title='a'>"
    "<dc:rights><r:Alt><r:li>b</r:li></r:Alt></dc:rights></r:Description></r:RDF></x:xmpmeta>"
)
OME = (
    "<OME><Image><Pixels DimensionOrder='XYZCT' SizeC='3' SizeZ='2' SizeT='2' PhysicalSizeX='1'>"
    "<Channel SamplesPerPixel='1'/><TiffData IFD='3' FirstC='1' PlaneCount='2'/></Pixels></Image>"
    "</OME>"
)
IPTC = b"\x1c\x02\x74\0\x02me\x1c\x02\x5a\x80\x01\x02Ys"


def make_exif() -> bytes:
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x011A: 300.0, 0x011B: 300.0, 0x8298: "me", 0x8825: {1: "N"}})
    return bytes(exif.tobytes())


def write_images(folder: Path) -> None:
    samples = np.arange(120).reshape(4, 6, 5)
    geo = [(42113, "s", 0, "7"), (33550, "d", 3, (1, 1, 0)), (33922, "d", 6, (0,) * 6)]
    extras = {"photometric": "rgb", "planarconfig": "contig", "extrasamples": [0, 1]}
    tifffile.imwrite(folder / "extras", samples.astype("u1"), extratags=geo, **extras)
    tifffile.imwrite(
        folder / "tiled", samples.astype("f2"), tile=(16, 16), compression="zlib", **extras
    )
    tifffile.imwrite(
        folder / "planar", samples.astype("i4"), photometric="minisblack", planarconfig="separate"
    )
    tifffile.imwrite(folder / "stack", samples[:2].astype("u2"), imagej=True)

    photo = Image.fromarray(samples[..., :3].astype("u1"))
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", 100000))
    chunks.add(b"cHRM", struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))
    photo.save(folder / "png", "PNG", pnginfo=chunks, dpi=(9, 9))
    photo.save(folder / "jpeg", "JPEG", exif=make_exif())
    photo.save(folder / "pnm", "PPM")
    (folder / "heif").write_bytes(
        b"\0\0\0\x10ftypheic\0\0\0\0\0\0\0\x01mdat" + struct.pack(">Q", 16)
    )


def main(root: Path) -> None:
    files = {
        "metadata/exif": make_exif(),
        "metadata/xmp": XMP.encode(),
        "metadata/ome": OME.encode(),
        "metadata/imagej": b"ImageJ=1\nimages=12\nchannels=3\nunit=um\n",
        "metadata/iptc": b"Photoshop 3.0\x008BIM\x04\x04\0\0" + struct.pack(">I", len(IPTC)) + IPTC,
        "palette/gimp": b"GIMP Palette\nChannels: RGBA\n1 2 3 4 b\n",
        "palette/jasc": b"JASC-PAL\n0100\n1\n1 2 3\n",
        "palette/list": b";paint.net\n80123456\n#123456, rgb(1,2,3) a ; b\nabc\n1 2 3\n",
        "palette/aco": struct.pack(">12H", 1, 2, 1, 9, 9, 9, 0, 8, 9, 0, 0, 0),
        "palette/ase": b"ASEF" + struct.pack(">2IHIH4s3f", 65536, 1, 1, 18, 0, b"RGB ", 0, 0.5, 1),
    }
    for name in ("image", "metadata", "palette"):
        (root / name).mkdir(exist_ok=True)
    for name, contents in files.items():
        (root / name).write_bytes(contents)
    write_images(root / "image")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
