"""Sending JSON that may be too large to hold in memory."""

import zlib
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import translation

from .threads import DatabaseThreads

M = TypeVar("M", bound=Model)

CHUNK = 128 * 1024
BATCH = 50
_encode = DjangoJSONEncoder(indent=1, ensure_ascii=False).encode
# However many downloads are running, they share one thread.
_downloads = DatabaseThreads("downloads", 1)


def in_batches(rows: QuerySet[M]) -> Iterator[M]:
    """In order of id. No cursor stays open between batches, so they may be read from different threads."""
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:BATCH])


def json_response(request: HttpRequest, data: Mapping[str, Any]) -> HttpResponseBase:
    """A value that is an iterator is written as a list, and read only as fast as the reader takes it."""
    pieces = _pieces(data)

    @translation.override(translation.get_language())
    def next_chunk() -> bytes:
        chunk = bytearray()
        for piece in pieces:
            chunk += piece.encode()
            if len(chunk) >= CHUNK:
                break
        return bytes(chunk)

    first = next_chunk()
    if len(first) < CHUNK:
        return HttpResponse(first, content_type="application/json")
    chunks = _chunks(first, next_chunk)
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return StreamingHttpResponse(chunks, content_type="application/json")
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return StreamingHttpResponse(_gzipped(chunks), content_type="application/json", headers=headers)


def _pieces(data: Mapping[str, Any]) -> Iterator[str]:
    for place, (name, value) in enumerate(data.items()):
        yield f"{',' if place else '{'}\n{_encode(name)}: "
        if isinstance(value, Iterator):
            items = ((",\n" if number else "") + _encode(item) for number, item in enumerate(value))
            yield from chain("[", items, "]")
        else:
            yield _encode(value)
    yield "\n}"


async def _chunks(chunk: bytes, next_chunk: Callable[[], bytes]) -> AsyncIterator[bytes]:
    while chunk:
        yield chunk
        chunk = await _downloads.run(next_chunk)


async def _gzipped(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """As one gzip stream. Django's middleware would make one for each chunk, and browsers read only the first."""
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    async for chunk in chunks:
        yield packer.compress(chunk)
    yield packer.flush()
