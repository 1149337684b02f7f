import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer

from courtpiece_site.core.consumers import SiteConsumer


class Slow(SiteConsumer):
    """Waits at the word "wait" until it is let go, and fails at "fail"."""

    groups = ["slow"]

    def __init__(self):
        super().__init__()
        self.heard, self.let_go = [], asyncio.Event()

    async def receive(self, text_data):
        self.heard.append(text_data)
        if text_data.startswith("wait"):
            await self.send("waiting")
            await self.let_go.wait()
        if text_data.endswith("fail"):
            raise ValueError(text_data)

    async def news(self, event):
        self.heard.append("news")


def run(scene):
    async def play():
        consumer, layer = Slow(), get_channel_layer()
        socket = ApplicationCommunicator(consumer, {"type": "websocket"})
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(10)
        try:
            await scene(consumer, socket, layer)
        finally:
            socket.stop(exceptions=False)
            await asyncio.gather(socket.future, return_exceptions=True)
            await cleaned_up()
            await layer.flush()

    # On a thread of its own, since Playwright may have left a loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, play()).result()


async def cleaned_up():
    await asyncio.gather(*(task for task in asyncio.all_tasks() if "_leave_the_layer" in repr(task)))


def say(socket, text):
    socket.input_queue.put_nowait({"type": "websocket.receive", "text": text})


def test_one_sockets_backlog_lets_other_work_run_between_its_messages():
    async def scene(consumer, socket, layer):
        for _frame in range(200):
            say(socket, "noise")
        counts = [0]
        while counts[-1] < 200:
            await asyncio.sleep(0)
            counts.append(len(consumer.heard))
        assert set(counts) == set(range(201))

    run(scene)


@pytest.mark.parametrize("fails", [False, True])
def test_a_socket_that_ends_with_events_waiting_leaves_nothing_in_the_layer(fails):
    async def scene(consumer, socket, layer):
        say(socket, "wait, then fail" if fails else "wait")
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.receive_output(10)
        for _event in range(9):
            await layer.group_send("slow", {"type": "news"})
        while (waiting := layer.channels.get(consumer.channel_name)) is None or waiting.qsize() < 8:
            await asyncio.sleep(0.01)
        consumer.let_go.set()
        (error,) = await asyncio.gather(socket.future, return_exceptions=True)
        assert isinstance(error, ValueError) == fails
        await cleaned_up()
        assert (layer.channels, layer.groups) == ({}, {})

    run(scene)


def test_a_socket_that_daphne_cancels_again_and_again_still_ends_cleanly(caplog):
    async def scene(consumer, socket, layer):
        # A crowd that is leaving makes each wait its turn at Redis.
        crowd = asyncio.gather(*(layer.group_send("others", {"type": "news"}) for _event in range(50)))
        await asyncio.sleep(0)
        while socket.future.cancel():
            await asyncio.sleep(0)
        await crowd
        await layer.group_send("others", {"type": "news"})
        await cleaned_up()
        assert (layer.channels, layer.groups, caplog.text) == ({}, {}, "")

    run(scene)
