"""Tiny photos, each unlike every other."""

import io

from PIL import Image


def photo_bytes(number):
    out = io.BytesIO()
    colour = (number % 256, number // 256 % 256, 99 + number // 256**2)
    Image.new("RGB", (24, 24), colour).save(out, "PNG")
    return out.getvalue()


def write_photos(folder, count, first=0):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(first, first + count):
        (folder / f"{number}.png").write_bytes(photo_bytes(number))
    return folder
