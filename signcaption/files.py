"""Writing files so that a failure costs the user nothing."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from signcaption.errors import SignCaptionError


@contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """Yields an empty sibling file that replaces `path` if the block succeeds, and vanishes if not."""
    # Following links keeps a linked file linked.
    target = Path(os.path.realpath(path))
    # Not derived from the target's name, which may already be as long as a name can be.
    partial = target.parent / f".signcaption-{secrets.token_hex(4)}{target.suffix}"
    try:
        if target.exists() and not target.is_file():
            raise SignCaptionError(f"Cannot write {path}: it is a folder or a device. Give a file name.")
        if not target.parent.is_dir():
            raise SignCaptionError(
                f"Cannot write {path}: its folder does not exist. Create the folder first."
            )
        partial.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, partial)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except BrokenPipeError:
        # Standard output closed, which says nothing about this file.
        raise
    except OSError as error:
        raise SignCaptionError(
            f"Cannot write {path}: {error.strerror or error}. Choose a writable place with free space."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def refuse_to_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    """Raises if `output` is one of `inputs` under any name: a link, or another letter case."""
    target = Path(os.path.realpath(output))
    for source in inputs:
        with suppress(OSError):
            if target.samefile(source):
                raise SignCaptionError(
                    f"Writing {output} would overwrite the input {source}. Choose another name."
                )
