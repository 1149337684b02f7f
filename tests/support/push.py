"""A push service that is no host at all: a transport that keeps what it is handed, and a browser's keys."""

import json
import os
import time
from base64 import urlsafe_b64encode
from pathlib import Path

import http_ece
import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from requests.adapters import BaseAdapter

TRANSPORT = "tests.support.push.Transport"


class Transport(BaseAdapter):
    """In a site's own process it writes each body to the folder in PUSH_FOLDER, after PUSH_SECONDS."""

    sent, answers = [], []

    def send(self, request, timeout=None, **options):
        time.sleep(float(os.environ.get("PUSH_SECONDS", 0)))
        if folder := os.environ.get("PUSH_FOLDER"):
            part = Path(folder, os.urandom(8).hex())
            part.write_bytes(request.body)
            part.rename(part.with_suffix(".push"))
        else:
            request.timeout = timeout
            self.sent.append(request)
        answer = self.answers.pop(0) if self.answers else (201, {})
        if isinstance(answer, Exception):
            raise answer
        response = requests.Response()
        response.status_code, response.request, response._content = answer[0], request, b""
        response.headers.update(answer[1])
        return response

    def close(self):
        pass


def in_base64(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Subscriber:
    def __init__(self, host="fcm.googleapis.com"):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.endpoint = f"https://{host}/send/{os.urandom(8).hex()}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": in_base64(point), "auth": in_base64(self.secret)}

    def form(self, zone="UTC"):
        return {"do": "on", "endpoint": self.endpoint, "zone": zone, **self.keys}

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))
