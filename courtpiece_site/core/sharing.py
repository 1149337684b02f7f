"""A link to pass on, in each of the forms that `share.html` offers."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self
from urllib.parse import quote

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from .addresses import shareable_origin
from .languages import in_own_digits

# Making a QR code can cost more than the rest of its page, and a club's link is shown again and again.
_qr_code_of = lru_cache(256)(segno.make_qr)


@dataclass
class Share:
    url: str
    reachable: bool
    text: str = ""
    """What to say with it. A link with no text is personal, and is not offered to chat apps."""

    @classmethod
    def of(cls, request: HttpRequest, path: str, text: str = "") -> Self:
        origin, reachable = shareable_origin(request)
        return cls(origin + path, reachable, in_own_digits(text))

    @property
    def message(self) -> str:
        return f"{self.text} {self.url}"

    @property
    def whatsapp(self) -> str:
        return "https://wa.me/?text=" + quote(self.message, safe="")

    @cached_property
    def qr_code(self) -> SafeString:
        code = _qr_code_of(self.url)
        return SafeString(code.svg_inline(omitsize=True, light="#fff", title=_("A QR code of the link")))
