"""TCP relays between a node and a server, which strike at a chosen moment of the conversation."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

OVERLAP = 64  # A word can arrive in two parts.


@dataclass
class Link:
    """One connection."""

    is_marked: bool = False
    silence: float | None = None  # If set, the next reply is dropped, and that much later the connection.


class Tap:
    def __init__(self, host: str, target: tuple[str, int]) -> None:
        self._target = target
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._serve, host, limit=1 << 20))
        self.address = f"{host}:{self._server.sockets[0].getsockname()[1]}"
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    async def allows(self, link: Link, request: bytes) -> bool:
        """Sees what the node sends before the server does."""
        raise NotImplementedError

    async def _serve(self, from_node: asyncio.StreamReader, to_node: asyncio.StreamWriter) -> None:
        link = Link()

        async def requests() -> None:
            tail = b""
            while (data := await from_node.read(1 << 20)) and await self.allows(link, tail + data):
                tail = b"" if b"COMMIT" in data else data[-OVERLAP:]
                to_server.write(data)
                await to_server.drain()

        async def replies() -> None:
            while (data := await from_server.read(1 << 20)) and link.silence is None:
                to_node.write(data)
                await to_node.drain()
            await asyncio.sleep(link.silence or 0)

        with contextlib.closing(to_node), contextlib.suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(*self._target, limit=1 << 20)
            pumps = [asyncio.create_task(requests()), asyncio.create_task(replies())]
            try:
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for pump in pumps:
                    pump.cancel()
                to_server.close()
                await asyncio.gather(*pumps, return_exceptions=True)

    async def _close(self) -> None:
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


@dataclass
class Trap:
    """Springs at the COMMIT of the next transaction that has `marker` in a statement."""

    marker: bytes
    silence: float | None = None  # Lets the commit through and loses its reply.
    on_spring: Callable[[], None] | None = None  # Keeps the commit back until `released`.
    sprung: threading.Event = field(default_factory=threading.Event)
    released: bool = False


class DatabaseTap(Tap):
    trap: Trap | None = None

    async def allows(self, link: Link, request: bytes) -> bool:
        trap = self.trap
        link.is_marked = trap is not None and (link.is_marked or trap.marker in request)
        if trap and link.is_marked and b"COMMIT" in request:
            self.trap, link.is_marked = None, False
            link.silence = trap.silence
            if trap.on_spring:
                trap.on_spring()
            trap.sprung.set()
            while trap.on_spring and not trap.released:
                await asyncio.sleep(0.05)
        return True


class ProviderTap(Tap):
    """Stands in for a bug that one row sets off: whoever asks about `poison` dies."""

    def __init__(self, host: str, target: tuple[str, int], poison: bytes, kill: Callable[[], None]) -> None:
        super().__init__(host, target)
        self._poison = poison
        self._kill = kill

    async def allows(self, link: Link, request: bytes) -> bool:
        if self._poison not in request:
            return True
        self._kill()
        return False
