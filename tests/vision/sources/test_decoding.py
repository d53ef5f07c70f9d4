import io
import os
import threading

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from vision.sources.picture import decode_frame

NOISE = np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)


def encoded(suffix, picture=NOISE):
    return cv2.imencode(suffix, picture)[1].tobytes()


def test_what_other_threads_log_during_decoding_is_all_kept(capfd):
    jpeg, lines = encoded(".jpg"), 0
    decoding = threading.Thread(target=lambda: [decode_frame(jpeg, "It") for _ in range(20)])
    decoding.start()
    while decoding.is_alive():
        lines += os.write(2, b"\n")
        decoding.join(0.001)
    assert capfd.readouterr().err == "\n" * lines


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp", ".tiff", ".webp", ".ppm"])
def test_a_damaged_picture_makes_no_noise(capfd, suffix):
    content = encoded(suffix)
    assert decode_frame(content[: len(content) // 2], "It") is None
    decode_frame(content[:5000] + b"\xff\xd0" * 50 + content[5100:], "It")
    assert capfd.readouterr() == ("", "")


def test_a_png_with_one_wrong_bit_is_damaged():
    content = bytearray(encoded(".png"))
    content[5000] ^= 1
    assert decode_frame(bytes(content), "It") is None


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_turned_as_opencv_turns_it(kind, orientation):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(NOISE[:24, :32]).save(file, kind, exif=exif)
    expected = cv2.imdecode(np.frombuffer(file.getvalue(), np.uint8), cv2.IMREAD_COLOR)
    assert cv2.norm(decode_frame(file.getvalue(), "It"), expected, cv2.NORM_INF) <= 2
