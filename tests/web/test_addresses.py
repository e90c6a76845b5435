import errno
import socket

import ifaddr
import pytest

from hexfront_engine.errors import Malformed, Refused
from hexfront_web import addresses
from hexfront_web.addresses import Site


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(unplugged=(), **named):
        def bind(_socket, address):
            if address[0] in unplugged:
                raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(socket.socket, "bind", bind)

    return pretend


def test_the_rooms_network_comes_before_vpns_and_containers(interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        virbr0="192.168.122.1",
        tun0="10.8.0.2",
        eth0="203.0.113.9",
        eth1=("fd00::1", 0, 0),
        eth2="169.254.3.4",
        wlan0="172.20.10.2",
    )
    ranked = ["172.20.10.2", "192.168.122.1", "10.8.0.2", "172.17.0.1", "127.0.0.1"]
    assert addresses.own_addresses() == ranked


@pytest.mark.parametrize(
    "name",
    [
        "bridge100",
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "Hyper-V Virtual Ethernet Adapter",
        "NordLynx Tunnel",
        "OpenVPN Data Channel Offload",
        "TAP-Windows Adapter V9",
        "Wintun Userspace Tunnel",
        "ZeroTier Virtual Port",
    ],
)
def test_the_virtual_adapters_of_windows_and_macos_come_last(interfaces, name):
    hotspot = "Microsoft Wi-Fi Direct Virtual Adapter"
    interfaces(**{name: "192.168.64.1", "en0": "172.20.10.2", hotspot: "192.168.137.1"})
    assert addresses.own_addresses()[:3] == ["192.168.137.1", "172.20.10.2", "192.168.64.1"]


def test_an_address_that_cannot_be_bound_gives_way_to_the_next(interfaces):
    interfaces(unplugged=["192.168.0.9"], Ethernet="192.168.0.9", WiFi="10.0.0.7")
    assert addresses.likeliest_host(None) == addresses.likeliest_host("192.168.0.9") == "10.0.0.7"
    assert addresses.own_addresses() == ["10.0.0.7", "127.0.0.1"]


@pytest.mark.parametrize(
    ("last_time", "host"),
    [
        (None, "192.168.1.5"),
        ("10.0.0.7", "10.0.0.7"),
        ("10.9.9.9", "192.168.1.5"),
        ("127.0.0.1", "192.168.1.5"),
        ("0.0.0.0", "192.168.1.5"),
        ("203.0.113.9", "192.168.1.5"),
    ],
)
def test_last_times_address_is_kept_only_while_it_is_private_and_here(interfaces, last_time, host):
    interfaces(eth0="10.0.0.7", eth1="203.0.113.9", wlan0="192.168.1.5")
    assert addresses.likeliest_host(last_time) == host


def test_a_public_address_is_never_chosen(interfaces):
    interfaces(eth0="203.0.113.9")
    assert addresses.likeliest_host("203.0.113.9") == "127.0.0.1"


def test_listening_everywhere_hands_out_the_likeliest_address(interfaces):
    class Everywhere:
        family = socket.AF_INET

        def getsockname(self):
            return "0.0.0.0", 8437

    interfaces(lo="127.0.0.1", eth0="203.0.113.9", wlan0="192.168.1.5")
    hosts = [site.host for site in addresses.sites_of("0.0.0.0", Everywhere())]
    assert hosts == ["192.168.1.5:8437", "203.0.113.9:8437", "127.0.0.1:8437", "localhost:8437"]


def test_a_port_in_use_is_refused_or_gives_way():
    with addresses.listen("127.0.0.1", 0) as first:
        port = first.getsockname()[1]
        with pytest.raises(Refused, match=rf"Port {port} on 127.0.0.1 is in use.*--port"):
            addresses.listen("127.0.0.1", port)
        with addresses.listen("127.0.0.1", port, or_later=True) as second:
            assert second.getsockname()[1] > port


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://Games.test:443/", "https://games.test"),
        ("http://games.test:8080/war/", "http://games.test:8080/war"),
        ("http://[::1]:81", "http://[::1]:81"),
        ("https://spél.test", "https://xn--spl-cma.test"),
    ],
)
def test_a_url_is_put_as_a_browser_will_send_it(typed, url):
    assert Site.of(typed).url == url


@pytest.mark.parametrize(
    "typed", ["games.test", "ftp://x", "http://", "http://x:y", "http://x/?a", "http://a..b"]
)
def test_what_is_no_url_is_refused(typed):
    with pytest.raises(Malformed, match="is not an address such as"):
        Site.of(typed)
