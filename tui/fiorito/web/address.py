"""An address says where the server is reached, and which pages may talk to it."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from yarl import URL

from fiorito.game.errors import FioritoError
from fiorito.language import _


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    public: URL | None
    """This is what a reverse proxy shows to the world."""

    @classmethod
    def of(cls, host: str, port: int, url: str | None) -> "Address":
        if url is None:
            return cls(host, port, None)
        with suppress(ValueError):
            public = URL(url)
            plain = not (public.user or public.query or public.fragment or set("{};") & set(url))
            if public.scheme in ("http", "https") and public.host and plain:
                return cls(host, port, public)
        raise FioritoError(_("--url must be a whole address, such as https://example.org/fiorito."))

    @property
    def prefix(self) -> str:
        return self.public.raw_path.rstrip("/") if self.public else ""

    def base(self, host_header: str) -> str:
        return f"{self.public.origin()}{self.prefix}" if self.public else f"http://{host_header}"

    def admits(self, origin: str | None, host_header: str) -> bool:
        """A program that is no browser names no origin, and has nobody's cookie to abuse."""
        if origin is None:
            return True
        with suppress(ValueError):
            page, asked = URL(origin), URL(f"http://{host_header}")
            if self.public and _place(page) == _place(self.public):
                return True
            # Another site can point its own name at this machine, so the name is checked too.
            named_well = _is_loopback(asked.host) or not (self.public or _is_loopback(self.host))
            return named_well and _place(page) == _place(asked)
        return False


def _place(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


def _is_loopback(host: str | None) -> bool:
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"
