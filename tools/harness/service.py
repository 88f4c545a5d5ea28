"""What every throw-away server does: it lives in a folder of its own, for the length of a `with` block."""

import shutil
import signal
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Self

from harness.process import Process

START_SECONDS = 180


class Service(ABC):
    stop_signal: ClassVar[int] = signal.SIGTERM
    crash_signal: ClassVar[int] = signal.SIGKILL

    def __init__(self, name: str, parent: Path | None = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=f"winnow-{name}-", dir=parent))
        self.process: Process | None = None
        self._options: dict[str, Any] = {"cwd": self.folder}

    @abstractmethod
    def _create(self) -> None: ...

    @abstractmethod
    def _command(self) -> list[str]: ...

    @abstractmethod
    def _answers(self) -> bool: ...

    def start(self) -> None:
        """Returns once it answers. After a stop it has the same ports and data."""
        self.process = Process(self._command(), self.folder / "log", **self._options)
        self.process.wait_for(self._answers, START_SECONDS)

    def stop(self, crash: bool = False) -> None:
        if self.process:
            self.process.stop(self.crash_signal if crash else self.stop_signal)

    def restart(self, crash: bool = False) -> None:
        self.stop(crash)
        self.start()

    def __enter__(self) -> Self:
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(crash=True)
        shutil.rmtree(self.folder, ignore_errors=True)
