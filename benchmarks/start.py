"""How long a second start of scripts/run takes to answer its first page: python -m benchmarks.start"""

import os
import re
import signal
import subprocess
import tempfile
import time
from http.client import HTTPConnection

from .stack import ROOT

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        for start in ("first", "second", "third"):
            began = time.perf_counter()
            command = [ROOT / "scripts" / "run", "--port=0"]
            with subprocess.Popen(command, env=env | {"COURTPIECE_DATA_DIR": folder}, stdout=subprocess.PIPE) as server:
                page = HTTPConnection("127.0.0.1", int(re.search(rb":(\d+)/", server.stdout.readline())[1]))
                page.request("GET", "/")
                assert page.getresponse().status == 200
                print(f"{start} start: {time.perf_counter() - began:.1f} s")
                server.send_signal(signal.SIGINT)
