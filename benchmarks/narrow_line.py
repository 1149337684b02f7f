"""A slow line, as a proxy on loopback. Chromium's own throttling does not reach a service worker's requests."""

import asyncio
import threading
import time
from contextlib import suppress

from scripts.servers import free_port, wait_for_port

PACKET = 1400


class NarrowLine:
    """All connections share one line in each direction. Their handshakes are left out."""

    def __init__(self, to_port: int, kilobits_a_second: int, round_trip_ms: int) -> None:
        self.port, self.bytes_down = free_port(), 0
        self._to_port, self._bytes_a_second, self._delay = to_port, kilobits_a_second * 125, round_trip_ms / 2000
        self._free_at = {"up": 0.0, "down": 0.0}
        threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True).start()
        wait_for_port(self.port)

    async def _serve(self) -> None:
        await (await asyncio.start_server(self._connect, "127.0.0.1", self.port)).serve_forever()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            from_site, to_site = await asyncio.open_connection("127.0.0.1", self._to_port)
            await asyncio.gather(self._carry("up", reader, to_site), self._carry("down", from_site, writer))

    async def _carry(self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(OSError):
            while packet := await reader.read(PACKET):
                self._free_at[way] = max(self._free_at[way], time.monotonic()) + len(packet) / self._bytes_a_second
                self.bytes_down += len(packet) if way == "down" else 0
                await asyncio.sleep(self._free_at[way] - time.monotonic())
                later(self._delay, lambda data: writer.is_closing() or writer.write(data), packet)
        later(self._delay + 0.01, writer.close)
