import socket
from types import SimpleNamespace

import pytest

from server.web import sharing

ADAPTERS = {
    "vEthernet (WSL)": ("172.20.0.1", True),
    "Ethernet": ("192.168.0.9", False),
    "Bluetooth Network Connection": ("169.254.7.7", True),
    "Loopback Pseudo-Interface 1": ("127.0.0.1", True),
    "Wi-Fi": ("10.0.0.5", True),
}


@pytest.fixture
def stats(monkeypatch):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, (address, _) in ADAPTERS.items()
    }
    stats = {name: SimpleNamespace(isup=up) for name, (_, up) in ADAPTERS.items()}
    stand_in = SimpleNamespace(net_if_addrs=lambda: entries, net_if_stats=lambda: stats)
    monkeypatch.setattr(sharing, "psutil", stand_in)
    return stats


def test_only_live_adapters_are_offered_and_virtual_ones_last(stats):
    assert list(sharing.addresses().values()) == ["Wi-Fi", "vEthernet (WSL)"]


def test_an_adapter_whose_state_is_unknown_is_offered(stats):
    del stats["Ethernet"]
    assert list(sharing.addresses()) == ["192.168.0.9", "10.0.0.5", "172.20.0.1"]
