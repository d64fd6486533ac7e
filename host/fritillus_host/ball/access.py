"""Who may do what. An event's file keeps one secret, from which its token and codes are made.

It is not the radio key, which anyone who borrows a unit can read from its drive.
"""

import base64
import hmac
import secrets
from contextlib import suppress

from fritillus_host.event import Event
from fritillus_host.event.file import DiskTrouble


class Keys:
    def __init__(self, event: Event) -> None:
        self._secret = event.hall_secret
        if not self._secret:
            self._secret = secrets.token_hex(32)
            with suppress(DiskTrouble):  # on a full disk they last until the next start
                event.hall_secret = self._secret

    @property
    def desk(self) -> str:
        """The organiser's token."""
        return self._made_for("desk", 20)

    def table(self, number: int) -> str:
        """The code on one table's card."""
        return self._made_for(f"table {number}", 10)

    def _made_for(self, purpose: str, size_bytes: int) -> str:
        digest = hmac.digest(self._secret.encode(), purpose.encode(), "sha256")
        return base64.b32encode(digest[:size_bytes]).decode().lower()


def matches(offered: str | None, wanted: str) -> bool:
    return hmac.compare_digest((offered or "").encode(errors="replace"), wanted.encode())
