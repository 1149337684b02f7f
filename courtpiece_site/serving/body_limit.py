"""Refusing a large request as it arrives. Daphne reads a whole body before Django can look at it."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

LARGEST_BODY = 1024 * 1024
"""Above Django's own limit, so that somebody who pastes too much gets the site's page, in their language."""
_TEXT = b"That is more than this site takes at once. Go back and shorten it.\n"
_REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s"
) % (len(_TEXT), _TEXT)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > LARGEST_BODY:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > LARGEST_BODY:
            self._refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self.refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        if not self.refused:
            self.refused = True
            self.transport.write(_REFUSAL)
            self.transport.loseConnection()


def limit_bodies(factory: HTTPFactory) -> None:
    """Daphne makes its own factory, and has no option for another kind of request."""
    build = factory.buildProtocol

    def build_limited(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = LimitedRequest
        return protocol

    factory.buildProtocol = build_limited
