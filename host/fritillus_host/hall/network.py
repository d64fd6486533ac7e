"""This laptop's addresses, and sockets that listen on them."""

import ipaddress
import socket
from contextlib import suppress

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8217
_NEXT_PORTS = 10  # tried in order, so that a restart comes back where its pages are waiting
_NOT_THE_ROOM = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "utun",
    "tun",
    "wg",
    "tailscale",
)


def lan_addresses() -> list[str]:
    """Those that a phone in the room might reach, likeliest first."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_NOT_THE_ROOM), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    # Hotspots and home routers hand out 192.168; Android's and iPhones' may be 10 or 172.
    found.sort(key=lambda one: (one[0], not one[1].is_private, -int(one[1])))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def listen_near(port: int) -> socket.socket:
    """On loopback: at this port, or else the next that is free. Port 0 is any."""
    for candidate in range(port, min(port + _NEXT_PORTS, 65_536)):
        with suppress(OSError):
            return listen(LOOPBACK, candidate)
    return listen(LOOPBACK, 0)


def listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port), backlog=512)
    # Its protocol is named, or asyncio leaves Nagle's delay on.
    return socket.socket(proto=socket.IPPROTO_TCP, fileno=listener.detach())
