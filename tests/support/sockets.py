"""A player on a real socket, who reads the table as a page would."""

import json
import re
import time
from contextlib import suppress

from django.conf import settings
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.tables import client_of

CARD = re.compile(r'(?:data-card="|value="|labelledby="n)([2-9TJQKA][SHDC])"')


def session_of(user):
    return client_of(user).cookies[settings.SESSION_COOKIE_NAME].value


class Socket:
    opened = []

    def __init__(self, site, room, user, origin="own", session=None):
        self.session = session or (user and session_of(user))
        self.connection = connect(
            f"ws://127.0.0.1:{site.port}/ws/t/{room.code}/",
            origin=site.url if origin == "own" else origin,
            additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={self.session}"} if self.session else {},
            proxy=None,
            max_queue=None,
        ).__enter__()
        self.opened.append(self)
        self.parts, self.messages = {}, []

    @classmethod
    def close_all(cls):
        while cls.opened:
            cls.opened.pop().connection.close()

    def read(self, seconds=20):
        message = self.connection.recv(seconds)
        self.messages.append(message)
        pieces = re.split(r'<div id="(\w+)" hx-swap-oob="morph">', message)
        self.parts |= {name: html.removesuffix("</div>") for name, html in zip(pieces[1::2], pieces[2::2], strict=True)}
        return message

    def until(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        while not (self.parts and condition(self)):
            self.read(deadline - time.monotonic())
        return self

    def ready(self):
        return self.until(lambda _: "state" in self.parts)

    def close_code(self):
        """Read until the server closes the socket."""
        with suppress(ConnectionClosed):
            while True:
                self.read()
        return self.connection.close_code

    def state(self, name):
        return re.search(f'data-{name}="([^"]*)"', self.parts["state"])[1]

    @property
    def seq(self):
        return int(self.state("seq"))

    @property
    def legal(self):
        buttons = re.findall(r"<button[^>]*>", self.parts["calls"] + self.parts["hand"] + self.parts["opening"])
        return [re.search('value="([^"]*)"', b)[1] for b in buttons if 'name="action"' in b and " disabled" not in b]

    @property
    def hand(self):
        return set(CARD.findall(self.parts["hand"]))

    def send(self, **fields):
        self.connection.send(json.dumps({"match": self.state("match"), "seq": self.seq} | fields))

    def play(self, action):
        """Wait for the turn, play, and wait to see it played."""
        self.until(lambda _: self.legal)
        seq = self.seq
        self.send(action=action)
        return self.until(lambda _: self.seq > seq)

    def notice(self):
        self.parts.pop("notice", None)
        return self.until(lambda _: "notice" in self.parts).parts.pop("notice")
