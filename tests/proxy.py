"""A line to a server on this machine that can be slowed, or cut. Benchmarks use it too."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Line:
    def __init__(self, port):
        self.round_trip = 0.0  # seconds
        self._target, self._writers, self._cut = port, set(), False

    def cut(self):
        """Break every connection, and refuse new ones."""
        self._cut = True
        self._loop.call_soon_threadsafe(lambda: [w.transport.abort() for w in list(self._writers)])

    def mend(self):
        self._cut = False

    async def _serve(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        ready.set()
        await self._stop.wait()
        server.close()

    async def _join(self, reader, writer):
        if self._cut:
            return writer.transport.abort()
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers |= {writer, far_writer}
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        return None

    async def _carry(self, reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return
                writer.write(data)

        delivery = asyncio.create_task(deliver())
        try:
            with suppress(OSError):
                while data := await reader.read(1 << 20):
                    queue.put_nowait((self._loop.time() + self.round_trip / 2, data))
            queue.put_nowait((0, b""))
            await delivery
        finally:
            self._writers.discard(writer)
            writer.close()


@contextmanager
def line_to(port):
    line, ready = Line(port), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[line._serve(ready)])
    thread.start()
    ready.wait()
    try:
        yield line
    finally:
        line._loop.call_soon_threadsafe(line._stop.set)
        thread.join()
