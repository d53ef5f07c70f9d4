import io
import struct
import subprocess
import sys
import threading
import zlib
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from vision.frames import SourceError
from vision.sources import open_source
from vision.sources.picture import decode_picture
from vision.sources.video import PacedVideo, VideoSource

FRAMES = 10
RED = (0, 0, 255)


def scene(number=0):
    """Red in the top left corner; elsewhere its blue counts the frames."""
    picture = np.full((48, 64, 3), (20 * number, 120, 0), np.uint8)
    picture[:16, :16] = RED
    return picture


def number_of(frame):
    return round(int(frame.picture[-1, -1, 0]) / 20)


def encoded(suffix, picture):
    return cv2.imencode(suffix, picture)[1].tobytes()


def film(path, codec="mp4v", fps=10):
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, (64, 48))
    for number in range(FRAMES):
        writer.write(scene(number))
    writer.release()
    return path


def frames_of(path, live=False):
    with closing(open_source(str(path), live=live)) as source:
        return source, list(iter(source.read, None))


def png_claiming(width, height):
    png = encoded(".png", scene())
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("live", [False, True])
def test_a_picture_gives_one_frame_whatever_it_is_called(tmp_path, live):
    path = tmp_path / "stół.mp4"
    path.write_bytes(encoded(".png", scene()))
    source, (frame,) = frames_of(path, live)
    assert (source.kind, source.frame_count) == ("picture", 1)
    assert (frame.picture == scene()).all()


def test_sixteen_bits_with_alpha_become_plain_colour(tmp_path):
    path = tmp_path / "deep.png"
    path.write_bytes(encoded(".png", cv2.cvtColor(scene(), cv2.COLOR_BGR2BGRA).astype(np.uint16) * 257))
    assert np.array_equal(frames_of(path)[1][0].picture, scene())


def test_a_phone_s_picture_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(scene())[..., ::-1]).save(tmp_path / "phone.jpg", exif=exif)
    picture = frames_of(tmp_path / "phone.jpg")[1][0].picture
    assert picture.shape == (48, 64, 3)
    assert np.array_equal(decode_picture((tmp_path / "phone.jpg").read_bytes(), "The photo"), picture)
    assert picture[4, 4].tolist() == pytest.approx(RED, abs=12)


@pytest.mark.parametrize("progressive", [0, 1])
def test_a_jpeg_may_lack_its_end_mark_but_none_of_its_picture(progressive):
    noise = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    jpeg = cv2.imencode(".jpg", noise, [cv2.IMWRITE_JPEG_PROGRESSIVE, progressive])[1].tobytes()
    for missing in 1, 2:
        assert np.array_equal(decode_picture(jpeg[:-missing], "It"), decode_picture(jpeg, "It"))
    with pytest.raises(SourceError, match="damaged"):
        decode_picture(jpeg[:-300], "It")


def test_a_phone_s_video_is_turned_upright(tmp_path):
    path = film(tmp_path / "phone.mp4")
    content = bytearray(path.read_bytes())
    matrix = content.index(b"tkhd") + 44
    content[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -(1 << 16), 0)
    path.write_bytes(content)
    picture = frames_of(path)[1][0].picture
    assert picture.shape == (64, 48, 3)
    assert picture[4, -4].tolist() == pytest.approx(RED, abs=12)


@pytest.mark.parametrize("name", ["game.mp4", "game.jpg", "stół %d.txt"])
def test_a_video_gives_every_frame_with_its_time_whatever_it_is_called(tmp_path, name):
    source, frames = frames_of(film(tmp_path / "film.mp4").rename(tmp_path / name))
    assert (source.kind, source.frame_count) == ("video", FRAMES)
    assert [number_of(frame) for frame in frames] == list(range(FRAMES))
    assert [frame.time_s for frame in frames] == pytest.approx([n / 10 for n in range(FRAMES)])
    assert source.read() is None


def test_jpegs_end_to_end_are_a_film(tmp_path):
    path = tmp_path / "film.mjpeg"
    path.write_bytes(b"".join(encoded(".jpg", scene(number)) for number in range(3)))
    source, frames = frames_of(path)
    assert (source.kind, [number_of(frame) for frame in frames]) == ("video", [0, 1, 2])


def test_the_jpegs_that_a_phone_appends_to_a_photo_make_no_film(tmp_path):
    photo = Image.fromarray(scene())
    photo.save(tmp_path / "depth.jpg", "MPO", save_all=True, append_images=[photo])
    (tmp_path / "preview.jpg").write_bytes(encoded(".jpg", scene()) + encoded(".jpg", scene()[::2, ::2]))
    assert [frames_of(path)[0].kind for path in tmp_path.iterdir()] == ["picture"] * 2


def test_time_runs_on_where_two_recordings_were_joined(tmp_path):
    path = film(tmp_path / "joined.ts", "mpg2", fps=25)
    path.write_bytes(path.read_bytes() * 2)
    times = [frame.time_s for frame in frames_of(path)[1]]
    assert times == pytest.approx([n / 25 for n in range(2 * FRAMES)])


def test_a_live_video_holds_back_a_quick_reader_and_skips_for_a_slow_one(tmp_path):
    spent = [100.0]
    video = VideoSource.open(film(tmp_path / "game.mp4"))
    with closing(PacedVideo(video, clock=lambda: sum(spent), sleep=spent.append)) as paced:
        assert [number_of(paced.read()) for _ in range(3)] == [0, 1, 2]
        assert sum(spent) == pytest.approx(100.2)
        spent.append(0.45)
        assert [number_of(frame) for frame in iter(paced.read, None)] == [6, 7, 8, 9]


def test_closing_a_live_video_ends_its_wait_for_the_next_frame(tmp_path):
    source = open_source(str(film(tmp_path / "time-lapse.avi", "MJPG", fps=0.05)), live=True)
    source.read()
    threading.Timer(0.05, source.close).start()
    assert source.read() is None


def test_a_damaged_video_left_open_makes_no_noise(tmp_path):
    # A fresh process, to hear what is said at exit too.
    path = film(tmp_path / "scratched.mp4")
    content = bytearray(path.read_bytes())
    last_frame = content.rindex(b"\0\0\1\xb6")
    content[last_frame : last_frame + 12] = bytes(12)
    path.write_bytes(content)
    script = "import sys, vision.sources as s; v = s.open_source(sys.argv[1]); list(iter(v.read, None))"
    root = Path(__file__).parents[3]
    run = subprocess.run([sys.executable, "-c", script, path], cwd=root, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def grey_jpeg():
    content = io.BytesIO()
    Image.fromarray(scene()).convert("L").convert("RGB").save(content, "JPEG")
    return content.getvalue()


BAD_FILES = {
    "empty.png": (b"", "is empty"),
    "notes.txt": (b"Zombies shamble four inches.\n" * 400, "is not a picture or a video"),
    "list.mp4": (b"ffconcat version 1.0\nfile other.mp4\n", "is not a picture or a video"),
    "noise.bin": (np.random.default_rng(1).bytes(64_000), "is not a picture or a video"),
    "phone.jpg": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "picture; "),
    "grey.jpg": (grey_jpeg(), "has no colour"),
    "torn.png": (encoded(".png", scene())[:-40], "damaged"),
    "scratched.png": (encoded(".png", scene()).replace(b"IDAT", b"IDAT\xff"), "damaged"),
    "large.png": (png_claiming(11_000, 10_000), "over 100 megapixels"),
    "huge.png": (png_claiming(60_000, 60_000), "over 100 megapixels"),
}


def refusal_of(path, capfd):
    with pytest.raises(SourceError) as refusal:
        open_source(str(path))
    assert capfd.readouterr() == ("", "")
    assert str(refusal.value).startswith(str(path))
    return str(refusal.value)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_in_one_sentence(tmp_path, capfd, name):
    content, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(content)
    assert cause in refusal_of(tmp_path / name, capfd)


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_picture_in_memory_is_refused_as_its_file_is(name):
    content, cause = BAD_FILES[name]
    with pytest.raises(SourceError, match="^The photo .*" + ("damaged" if "video" in cause else cause)):
        decode_picture(content, "The photo")


def test_without_ffmpeg_a_video_is_not_called_damaged(tmp_path, capfd, monkeypatch):
    path = film(tmp_path / "game.mp4")
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    assert "videos need FFmpeg" in refusal_of(path, capfd)


def test_a_missing_file_and_a_folder_are_refused(tmp_path, capfd):
    assert "does not exist" in refusal_of(tmp_path / "lost.png", capfd)
    assert "is a folder" in refusal_of(tmp_path, capfd)


def test_a_forbidden_file_is_refused(tmp_path, capfd, monkeypatch):
    def forbid(*_):
        raise PermissionError(13, "Permission denied")

    path = film(tmp_path / "private.mp4")
    monkeypatch.setattr(Path, "open", forbid)  # The tests may run as root, whom no file's mode stops.
    assert "cannot be read (permission denied)" in refusal_of(path, capfd)
