"""Where to listen, and what players type to get there."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from hexfront_engine.errors import Malformed, Refused

LOOPBACK = "127.0.0.1"
NO_NETWORK = (
    "This machine is on no private network, so no phone can reach it. Join a Wi-Fi or a hotspot."
)
FIRST_PORT = 8437
_PORTS_TO_TRY = 20
# A room's Wi-Fi is likeliest to be on the first of these. Python's `is_private` also takes in
# addresses that no room uses.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and VPNs. Unix gives their interfaces short names, and Windows
# their drivers' descriptions.
_VIRTUAL_PREFIXES = (
    *("br-", "bridge1", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vmnet"),
    *("feth", "ipsec", "ppp", "tap", "tun", "utun", "wg", "zt"),
)
_VIRTUAL_WORDS = (
    *("hyper-v", "virtualbox", "vmware"),
    *("anyconnect", "nordlynx", "tailscale", "tunnel", "vpn", "wintun", "wireguard", "zerotier"),
)


def own_addresses() -> list[str]:
    """List the private addresses that work, the likeliest to reach a phone first, then loopback."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            for rank, network in enumerate(_PRIVATE):
                if address in network and _can_bind(str(address)):
                    ranked.append((_is_virtual(adapter.nice_name), rank, str(address)))
    return [*dict.fromkeys(address for *_, address in sorted(ranked)), LOOPBACK]


def _is_virtual(interface: str) -> bool:
    name = interface.lower()
    return name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)


def _can_bind(address: str) -> bool:
    """Check that an address works. Windows goes on listing that of an unplugged adapter."""
    with socket.socket() as trial, suppress(OSError):
        trial.bind((address, 0))
        return True
    return False


def likeliest_host(last_time: str | None) -> str:
    """Choose where to listen. Last time's address wins while it works, so that phones still do."""
    *private, loopback = own_addresses()
    if last_time and last_time in private:
        return last_time
    return private[0] if private else loopback


def listen(host: str, port: int, *, or_later: bool = False) -> socket.socket:
    """Open a listening socket. With `or_later`, a port in use gives way to one of the next few."""
    for each in range(port, min(65_536, port + (_PORTS_TO_TRY if or_later else 1))):
        try:
            family, *_, address = socket.getaddrinfo(host, each, type=socket.SOCK_STREAM)[0]
            listener = socket.create_server(address, family=family)
        except (OSError, UnicodeError) as error:
            _refuse_unless_in_use(error, host, each)
        else:
            # Without this, a small reply waits for the phone to acknowledge the one before.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refused(
        f"Port {port} on {host} is in use by another program or game. "
        "Stop that, or name another port with --port."
    )


def _refuse_unless_in_use(error: OSError | UnicodeError, host: str, port: int) -> None:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno == errno.EADDRNOTAVAIL:
        raise Refused(
            f"'{host[:80]}' is not an address of this machine. It has {', '.join(own_addresses())}."
        )
    # Windows denies a higher port that another program has reserved.
    if isinstance(error, PermissionError) and port < 1024:
        raise Refused(f"This account may not listen on port {port}. Try one above 1023.")
    if error.errno != errno.EADDRINUSE and not isinstance(error, PermissionError):
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.")


class Site(NamedTuple):
    """One address at which the game is reached."""

    scheme: str
    host: str
    """The name and port, written as in a browser's Host header."""
    path: str = ""

    @classmethod
    def at(cls, host: str, port: int | None, scheme: str = "http", path: str = "") -> "Site":
        name = f"[{host}]" if ":" in host else host.encode("idna").decode().lower()
        is_usual = port in (None, {"http": 80, "https": 443}[scheme])
        return cls(scheme, name if is_usual else f"{name}:{port}", path)

    @classmethod
    def of(cls, url: str) -> "Site":
        try:
            parts = urlsplit(url)
            is_plain = not (
                parts.query or parts.fragment or parts.username or set(url) & set(" {}")
            )
            if parts.scheme in ("http", "https") and parts.hostname and is_plain:
                return cls.at(parts.hostname, parts.port, parts.scheme, parts.path.rstrip("/"))
        except ValueError:
            pass
        raise Malformed(f"'{url[:80]}' is not an address such as https://games.example.org/war.")

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def url(self) -> str:
        return self.origin + self.path

    def join_url(self, link: str) -> str:
        return f"{self.url}/j/{link}"


def sites_of(host: str, listener: socket.socket) -> list[Site]:
    """List every name that a request may use for this socket, the one to hand out first."""
    address, port = listener.getsockname()[:2]
    names = [host, address]
    if ip_address(address).is_unspecified:
        ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        every = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for ip in ips]
        if listener.family == socket.AF_INET:
            names = [*own_addresses()[:-1], *(name for name in every if ":" not in name)]
        else:
            names = [name for name in every if ":" in name and not name.startswith("fe80")]
        names.sort(key=lambda name: ip_address(name).is_loopback)
    if address in (LOOPBACK, "::1") or ip_address(address).is_unspecified:
        names.append("localhost")
    return [Site.at(name, port) for name in dict.fromkeys(names)]
