import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tools.phones import serving


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_serve_prints_links_for_seats_without_a_phone_until_it_is_stopped(
    new, serve, hexfront, stop
):
    served = serve(new(players=["Ann", "Bo B", "Cy"]))
    ann = served.sit(0)
    served.stop()
    fetch = build_opener(ProxyHandler({})).open
    with serving("war") as (process, links):
        assert list(links) == ["Bo B", "Cy", "watch"]
        assert links["Cy"].startswith(f"http://127.0.0.1:{served.port}/j/")
        assert b"Sit as Cy" in fetch(links["Cy"]).read()
        assert b"Watching" in fetch(links["watch"]).read()
        name, link = hexfront("phones", "war", "--link", "b").stdout.rsplit(maxsplit=1)
        assert name == "Bo B"
        assert b"Sit as Bo B" in fetch(link).read()
        assert ann.listen().next()
        process.send_signal(stop)
        assert process.wait(30) == 0


def test_phones_lists_and_withdraws(new, serve, hexfront):
    def phones(*options, status=0):
        return hexfront("phones", "war", *options, status=status)

    served = serve(new())
    ann = served.sit(0)
    assert phones().stdout == "Ann  has a phone\nBo  no phone\nwatch  not in use\n"
    assert "keeps the seat until" in phones("--link", "Ann").stderr
    assert phones("--withdraw", "ann").stdout == "Ann's phone is withdrawn.\n"
    assert served.ask(ann.path).status == 404
    assert "Nobody here is called 'Zed'" in phones("--link", "Zed", status=1).stderr
    assert "only one" in phones("--link", "A", "--withdraw", "B", status=2).stderr
    served.stop()
    assert "not being served" in phones("--link", "watch").stderr


def test_serve_says_why_it_cannot(new, hexfront):
    new()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        said = hexfront("serve", "war", "--host", "127.0.0.1", "--port", port, status=1).stderr
    assert said.startswith(f"Port {port} on 127.0.0.1 is in use by another program or game.")
    said = hexfront("serve", "war", "--host", "127.0.0.1", "--url", "x", status=1).stderr
    assert "is not an address such as" in said


def test_opening_a_game_imports_nothing_of_the_server():
    script = "import sys, hexfront_tui.cli.play, hexfront_tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"hexfront_web", "starlette", "uvicorn", "segno", "ifaddr", "jinja2"} & set(loaded)
