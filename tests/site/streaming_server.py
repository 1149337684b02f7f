"""Daphne with the site's application, and a 50 MB download that says how much of it has been made."""

import sys

from daphne.server import Server  # isort: skip
from courtpiece_site.asgi import application  # isort: skip
from django.db import connection, connections
from django.http import JsonResponse
from django.urls import path

from courtpiece_site import urls
from courtpiece_site.core.streaming import json_response
from courtpiece_site.serving import slow_readers

slow_readers.LONGEST_STALL = float(sys.argv[2])
made, used = [], []


def items():
    for number in range(1000):
        made.append(number)
        yield "x" * 50_000


def download(request):
    connection.ensure_connection()
    made.clear(), used.append(connections["default"])
    return json_response(request, {"items": items()})


def progress(request):
    is_pooled = connection.vendor == "postgresql"
    return JsonResponse({"made": len(made), "holds_a_connection": is_pooled and any(each.connection for each in used)})


urls.urlpatterns += [path("download/", download), path("progress/", progress)]
Server(application, endpoints=[f"tcp:port={sys.argv[1]}:interface=127.0.0.1"]).run()
