import errno
import socket
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from server.web import sharing
from tests.running import Client, running

ADAPTERS = {
    "vEthernet (WSL)": "172.20.0.1",
    "Ethernet": "192.168.0.9",
    "Bluetooth Network Connection": "169.254.7.7",
    "Loopback Pseudo-Interface 1": "127.0.0.1",
    "Wi-Fi": "10.0.0.5",
}


@pytest.fixture
def laptop(monkeypatch):
    """Gives the machine these adapters, and a default route by one of them. No real socket is made."""

    def plug_in(adapters, default=None):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in adapters.items()
        }
        stats = {name: SimpleNamespace(isup=True) for name in adapters}
        stand_in = SimpleNamespace(net_if_addrs=lambda: entries, net_if_stats=lambda: stats)
        monkeypatch.setattr(sharing, "psutil", stand_in)
        probe = MagicMock(spec=["connect", "getsockname", "__enter__", "__exit__"])  # it cannot send
        probe.__enter__.return_value = probe
        probe.getsockname.return_value = adapters.get(default), 50000
        probe.connect.side_effect = None if default else OSError(errno.ENETUNREACH, "No route")
        sockets = {(socket.AF_INET, socket.SOCK_DGRAM): probe}
        module = SimpleNamespace(**vars(socket) | {"socket": lambda *kind: sockets[kind]})
        monkeypatch.setattr(sharing, "socket", module)
        return stats

    return plug_in


def test_only_live_adapters_are_offered_and_virtual_ones_last(laptop):
    laptop(ADAPTERS)["Ethernet"].isup = False
    assert list(sharing.addresses().values()) == ["Wi-Fi", "vEthernet (WSL)"]


def test_an_adapter_whose_state_is_unknown_is_offered(laptop):
    del laptop(ADAPTERS)["Ethernet"]
    assert list(sharing.addresses()) == ["192.168.0.9", "10.0.0.5", "172.20.0.1"]


@pytest.mark.parametrize("wifi", ["Wi-Fi", "vEthernet (External)"])
def test_the_default_routes_address_comes_first(laptop, wifi):
    laptop({"Ethernet": "192.168.0.9", wifi: "10.0.0.5"}, default=wifi)
    assert list(sharing.addresses()) == ["10.0.0.5", "192.168.0.9"]


@pytest.mark.parametrize("vpn", ["NordLynx", "Tailscale", "utun4", "wg0", "ProtonVPN"])
def test_a_vpn_comes_last_though_it_has_the_default_route(laptop, vpn):
    laptop({vpn: "10.5.0.2", "Wi-Fi": "10.0.0.5"}, default=vpn)
    assert list(sharing.addresses().values()) == ["Wi-Fi", vpn]


@pytest.mark.parametrize("adapter", ["Ethernet 2", "bridge100"])
def test_with_no_default_route_a_virtual_machines_network_comes_last(laptop, adapter):
    laptop({adapter: "192.168.56.1", "Wi-Fi": "10.0.0.5"})
    assert list(sharing.addresses().values()) == ["Wi-Fi", adapter]


@pytest.mark.skipif(sys.platform != "linux", reason="a guest needs a loopback address of its own")
def test_the_game_master_learns_whether_any_device_has_got_through(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        link = server.share()
        server.ask("phone-camera", {"address": "127.0.0.1"})
        assert server.ask("sharing")["reached"] is False
        Client(link)
        assert server.ask("sharing")["reached"] is True
        assert server.ask("phone-camera")["reached"] is False
        assert server.ask("sharing", {"address": "127.0.0.3"})["reached"] is False


@pytest.mark.parametrize(("sender", "reached"), [("127.0.0.1", False), ("127.0.0.9", True)])
def test_the_laptops_own_browser_proves_nothing_of_the_firewall(page, sender, reached):
    url = page.post("/api/phone-camera", json={"address": "127.0.0.1"}).json["url"]
    try:
        page.get("/api/words", base_url=url.split("camera")[0], environ_base={"REMOTE_ADDR": sender})
        assert page.get("/api/phone-camera").json["reached"] is reached
    finally:
        page.post("/api/phone-camera", json={"address": None})
