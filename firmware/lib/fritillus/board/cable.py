"""The USB data port."""

import usb_cdc


class Cable:
    def __init__(self, port: usb_cdc.Serial) -> None:
        # Both start as None, with which a laptop that stops reading would stop the game.
        port.timeout = 0
        port.write_timeout = 0
        self._port = port

    @property
    def connected(self) -> bool:
        return self._port.connected

    def read(self, most: int) -> bytes:
        # Asking first spares the heap: read() allocates all that it is asked for.
        waiting = self._port.in_waiting
        return self._port.read(min(most, waiting)) if waiting else b""

    def write(self, data: bytes) -> int:
        # With nobody listening the port would take everything and overwrite what it holds.
        return (self._port.write(data) or 0) if self._port.connected else 0
