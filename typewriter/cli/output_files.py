"""Write a file whole, or leave what was there."""

import os
import shutil
from pathlib import Path

from typewriter.errors import TypewriterError


def write_whole(path: Path, text: str) -> None:
    """Write the text as UTF-8. Where that fails, as on a full disk, an earlier file is as it was."""
    data = text.encode("utf-8", "backslashreplace")
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise TypewriterError(f"{path} was not written: {error.strerror}.") from None


def _replace(target: Path, data: bytes) -> None:
    beside = target.with_name(f".typewriter-{os.urandom(6).hex()}.tmp")
    try:
        with beside.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # A read-only file is refused, which a rename would not do.
                shutil.copymode(target, beside)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(target)
    finally:
        beside.unlink(missing_ok=True)
