"""Opening a user's video file, and nothing but that file."""

import stat
from pathlib import Path

import av
from av.container import InputContainer

from signcaption.errors import SignCaptionError

# FFmpeg would otherwise play text files and photos, and follow playlists to other files and hosts.
VIDEO_FORMATS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,dv,gif,nut,ivf,yuv4mpegpipe"
# A step back longer than this is a second recording joined to the first, not jitter.
CLOCK_RESTART_SECONDS = 1


def local_url(path: Path) -> str:
    """Without the prefix, FFmpeg reads whatever stands before a colon as a protocol."""
    return f"file:{path.absolute()}"


def open_video(path: Path) -> InputContainer:
    _check_file(path)
    try:
        return av.open(
            local_url(path),
            container_options={"format_whitelist": VIDEO_FORMATS, "protocol_whitelist": "file"},
            metadata_errors="replace",
        )
    except av.FFmpegError as error:
        raise SignCaptionError(
            f"{path} is not a video, or is cut short. Give a complete MP4, MOV, WebM, MKV or AVI file."
        ) from error


def _check_file(path: Path) -> None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SignCaptionError(f"{path} is a folder or a device. Give a video file.")
        path.open("rb").close()
    except FileNotFoundError as error:
        raise SignCaptionError(f"{path} does not exist. Check the file's name and folder.") from error
    except OSError as error:
        raise SignCaptionError(
            f"Cannot read {path}: {error.strerror}. Check its name and permissions."
        ) from error
    if status.st_size == 0:
        raise SignCaptionError(f"{path} is empty. Copy or record the video again.")
