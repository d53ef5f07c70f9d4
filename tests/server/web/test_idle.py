"""Connections that say nothing, or stop halfway, harm nobody."""

import http.client
import socket
import ssl
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psutil
import pytest

from server.web.certificate import ensure_certificate
from server.web.listener import Listener
from tests.running import SAMPLES, running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's file handles")
FRAME = (SAMPLES / "720p.jpg").read_bytes()
HALF_A_REQUEST = b"POST /api/seat HTTP/1.1\r\nContent-Length: 900000\r\n\r\n" + bytes(600_000)
HALF_A_HANDSHAKE = b"\x16\x03\x01\x02\x00\x01"


def hold(stack, url, count, said=b""):
    for _ in range(count):
        address = urlsplit(url).hostname, urlsplit(url).port
        stack.enter_context(socket.create_connection(address, 30)).sendall(said)


def trusting(certificate):
    trust = ssl.create_default_context(cafile=certificate)
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return trust


@pytest.mark.parametrize("halfway", [False, True])
def test_every_door_answers_and_saves_succeed_with_the_file_handles_of_a_mac(tmp_path, halfway):
    with running("serve", "--data", tmp_path) as server, ExitStack() as stack:
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (256, 256))
        guests, camera = server.share(), server.ask("phone-camera", {"address": "127.0.0.1"})["url"]
        hold(stack, guests, 260, HALF_A_REQUEST * halfway)
        hold(stack, server.url, 260)
        hold(stack, camera, 260, HALF_A_HANDSHAKE * halfway)
        trust = trusting(tmp_path / "phone-camera.pem")
        phone = stack.enter_context(
            closing(http.client.HTTPSConnection(urlsplit(camera).netloc, timeout=30, context=trust))
        )
        query = urlsplit(camera).query.removeprefix("start&")
        phone.request("POST", f"/api/camera/frame?device=phone22&begin=true&{query}", FRAME)
        assert phone.getresponse().status == 200
        guest = stack.enter_context(closing(http.client.HTTPConnection(urlsplit(guests).netloc, timeout=30)))
        guest.request("GET", "/page/moon.svg")
        assert guest.getresponse().status < 500
        server.ask("layouts", {"name": "crypt"})
        assert server.ask("layouts")["names"] == ["crypt"]


def echo(environ, start_response):
    body = environ["wsgi.input"].read()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


def test_a_flood_from_one_device_leaves_anothers_connection_open():
    with closing(Listener("127.0.0.1", 0)) as listener, ExitStack() as stack:
        listener.serve(echo, 1)
        phone = http.client.HTTPConnection("127.0.0.1", listener.port, 30, ("127.0.0.3", 0))
        last = http.client.HTTPConnection("127.0.0.1", listener.port, 30)
        stack.enter_context(closing(phone)).connect()
        hold(stack, listener.url, 200)
        for each in stack.enter_context(closing(last)), phone:
            each.request("POST", "/", b"hello")
            assert each.getresponse().read() == b"hello"


def test_more_than_a_socket_holds_passes_whole_by_https_in_both_directions(tmp_path):
    ensure_certificate(pem := tmp_path / "camera.pem", "127.0.0.1")
    tls, body = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), FRAME * (12 * 2**20 // len(FRAME))
    tls.load_cert_chain(pem)
    with closing(Listener("127.0.0.1", 0)) as listener:
        listener.serve(echo, 20, tls)
        phone = http.client.HTTPSConnection("127.0.0.1", listener.port, timeout=30, context=trusting(pem))
        with closing(phone):
            for _ in range(2):
                phone.request("POST", "/", body)
                assert phone.getresponse().read() == body


def test_guests_who_ask_for_many_files_and_read_none_hold_no_file_handles(tmp_path):
    with running("serve", "--data", tmp_path) as server, ExitStack() as stack:
        process, door = psutil.Process(server.process.pid), urlsplit(server.share())
        before = process.num_fds()
        guest = stack.enter_context(socket.socket())
        guest.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        guest.connect((door.hostname, door.port))
        guest.sendall(b"GET /page/js/contract.d.ts HTTP/1.1\r\nHost: 127.0.0.2\r\n\r\n" * 500)
        for _ in range(100):  # as many turns of the server as the guest would need
            server.ask("pulse")
        assert process.num_fds() - before < 10


def test_a_very_long_address_is_refused_at_the_door(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=30)
        with closing(connection):
            connection.request("GET", "/" + "x" * 40_000)
            assert connection.getresponse().status == 431
