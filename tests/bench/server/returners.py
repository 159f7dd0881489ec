"""Idle tabs that lose their server, and keep trying to come back as the page's socket does."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.bench.server.crowd import socket_url

# As in static/src/network/socket.ts. Socket.IO doubles the delay at each try, and moves it by up to half either way.
FIRST_DELAY, LONGEST_DELAY, OPENING_SECONDS = 0.4, 2.5, 20
PATIENCE_SECONDS = 300


class Returners:
    """All are connected once the `with` block begins. They run on a thread of their own."""

    def __init__(self, port, cookies):
        self._port, self._cookies, self._dice = port, cookies, Random(1)
        self._gathered, self._thread, self._returns = Event(), ThreadPoolExecutor(1), []

    def __enter__(self):
        self._running = self._thread.submit(asyncio.run, asyncio.wait_for(self._run(), PATIENCE_SECONDS))
        self._running.add_done_callback(lambda _: self._gathered.set())
        self._gathered.wait()
        return self

    def __exit__(self, *_):
        self._thread.shutdown()

    def await_returns(self):
        """Gives the moment when each had been shown its game again."""
        self._running.result()
        return self._returns

    async def _run(self):
        async with asyncio.TaskGroup() as tabs:
            returning = [tabs.create_task(self._come_back(await self._join(each), each)) for each in self._cookies]
            self._gathered.set()
        for task in returning:
            task.result().transport.abort()

    async def _come_back(self, line, cookie):
        with suppress(WebSocketException):
            async for packet in line:
                if packet == "2":
                    await line.send("3")
        delay = FIRST_DELAY
        while True:
            await asyncio.sleep(min(delay * self._dice.uniform(0.5, 1.5), LONGEST_DELAY))
            delay *= 2
            with suppress(OSError, WebSocketException):
                line = await self._join(cookie)
                self._returns.append(time.perf_counter())
                return line

    async def _join(self, cookie):
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": OPENING_SECONDS}
        line = await connect(socket_url(self._port), additional_headers={"Cookie": cookie}, **options)
        await line.recv()
        await line.send("40")
        while (greeting := await line.recv()) == "2":
            await line.send("3")
        assert '"view":{' in greeting, greeting
        while not (await line.recv()).startswith("40"):
            pass
        return line
