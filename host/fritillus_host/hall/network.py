"""This laptop's addresses, and sockets that listen on them."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8217
_NEXT_PORTS = 10  # tried in order, so that a restart comes back where its pages are waiting
_WINDOWS_HOTSPOT = "192.168.137.1"
_WI_FI = re.compile(r"wi-?fi|wl|wireless|en0$", re.IGNORECASE)
_NOT_THE_ROOM = re.compile(
    r"^(docker|br-|veth|virbr|vnic|u?tun|tap|wg|ppp|zt)|vm(net|ware)|v(irtual)?box|vpn|tailscale"
    r"|wireguard|zerotier|nordlynx",
    re.IGNORECASE,
)


def lan_addresses() -> dict[str, str]:
    """Those that a phone in the room might reach, likeliest first, with their adapters' names."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        (ip, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
        if not ((ip := IPv4Address(entry.address)).is_loopback or ip.is_link_local)
    ]
    return {str(ip): name for ip, name in sorted(found, key=lambda one: _unlikeliness(*one))}


def _unlikeliness(ip: IPv4Address, adapter: str) -> tuple[int, ...]:
    return (
        str(ip) != _WINDOWS_HOTSPOT,
        bool(_NOT_THE_ROOM.search(adapter)),
        not _WI_FI.match(adapter),
        ip.packed[-1] == 1,  # the laptop is that network's router, as it is to virtual machines
        not ip.is_private,
        -int(ip),  # routers hand out 192.168, and VPNs mostly 10
    )


def listen_near(port: int) -> socket.socket:
    """On loopback: at this port, or else the next that is free. Port 0 is any."""
    for candidate in range(port, min(port + _NEXT_PORTS, 65_536)):
        with suppress(OSError):
            return listen(LOOPBACK, candidate)
    return listen(LOOPBACK, 0)


def listen(address: str, port: int) -> socket.socket:
    return socket.create_server((address, port), backlog=512)
