"""A disk of the database's own, which the drill can fill."""

import contextlib
import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

from drills.network import run

SIZE = "50%"  # Of the memory. Only what is written takes any.
MEGABYTE = 1 << 20


@contextlib.contextmanager
def mounted(folder: Path) -> Iterator[Path]:
    run("mount", "-t", "tmpfs", "-o", f"size={SIZE}", "drill", folder)
    try:
        yield folder
    finally:
        run("umount", "--lazy", folder)


@contextlib.contextmanager
def full(folder: Path) -> Iterator[None]:
    filler = folder / "filler"
    run("mount", "-o", f"remount,size={shutil.disk_usage(folder).used + 128 * MEGABYTE}", folder)
    try:
        with filler.open("wb", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(MEGABYTE))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        yield
    finally:
        run("mount", "-o", f"remount,size={SIZE}", folder)
        filler.unlink()
