"""A seating plan that the organiser looks over, and may amend, before anything changes."""

import hashlib
import secrets
from dataclasses import replace
from weakref import WeakKeyDictionary, proxy

from fritillus_host import seating
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event
from fritillus_host.guest_lists import Amendment, Choices
from fritillus_host.messages.errors import Problem
from fritillus_host.odds.outlook import USUAL_TABLE
from fritillus_host.seating import Proposal
from fritillus_host.seating.sharing import Sharing

_MOST_UPLOADS = 4


class Upload:
    def __init__(self, ball: Ball, name: str, data: bytes) -> None:
        self.name, self._data, self._ball = name, data, proxy(ball)
        self.turned: frozenset[str] = frozenset()
        self.same: dict[int, int] = {}  # the stand-in that a guest has played as, by their ids
        self._even_out = False
        with ball.open() as event:
            self.plan = seating.read_again(event, data, Choices())
            if self.choices.share or not self.plan.entries:
                self._share_out(event)

    def _share_out(self, event: Event) -> None:
        """A list with no tables is shared out, for a start."""
        if self.plan.waiting:
            tables = Sharing(self.plan, event).tables_needed(USUAL_TABLE)
            self.plan = seating.read_as(event, self._data, replace(self.choices, share=tables))

    @property
    def choices(self) -> Choices:
        return self.plan.choices

    def choose(self, choices: Choices) -> None:
        self._even_out |= self.choices.share not in (0, choices.share)
        with self._ball.open() as event:
            self.plan = seating.read_as(event, self._data, choices, self._even_out)
            if not choices.share and not self.plan.entries:
                self._share_out(event)

    def names_in(self, key: str) -> list[str]:
        if key not in self.plan.cells:
            raise Problem("That guest is not in this preview now. Reload the page.")
        return [entry.name for entry in self.plan.entries if entry.key == key]

    def amend(self, key: str, amendment: Amendment | None) -> None:
        """With no amendment, the cell is read as the file has it."""
        self.names_in(key)
        amendments = {cell: one for cell, one in self.choices.amendments.items() if cell != key}
        amendments |= {key: amendment} if amendment is not None else {}
        self.choose(replace(self.choices, amendments=amendments))

    def leave_out(self, key: str, name: str) -> None:
        """One guest of those in a cell; with no name, all of them."""
        names = tuple(one for one in self.names_in(key) if name and one != name)
        self.amend(key, self.choices.amendments.get(key, Amendment(()))._replace(names=names))

    def turn(self, key: str, turned: bool) -> None:
        self.turned = self.turned | {key} if turned else self.turned - {key}

    def identify(self, guest: int, same: int) -> None:
        """Only one guest can have played under a stand-in name."""
        others = {one: was for one, was in self.same.items() if not same or was != same}
        self.same = others | {guest: same}

    def proposal(self, event: Event) -> Proposal:
        return seating.propose(event, self.plan, keep=True, turned=self.turned, same=self.same)


_uploads: WeakKeyDictionary[Ball, dict[str, Upload]] = WeakKeyDictionary()


def begin(ball: Ball, data: bytes, name: str) -> str:
    """Gives the upload's token."""
    token, upload = secrets.token_hex(8), Upload(ball, name, data)
    recent = [*_uploads.get(ball, {}).items(), (token, upload)]
    _uploads[ball] = dict(recent[-_MOST_UPLOADS:])
    return token


def find(ball: Ball, token: str) -> Upload:
    if upload := _uploads.get(ball, {}).get(token):
        return upload
    raise Problem("That preview is closed. Go to Guests, where you can upload the plan again.")


def seal(shown: Proposal) -> str:
    """Differs if the plan would now do anything else than was shown."""
    named = [(one.guest.id, one.same) for one in shown.arrivals]
    return hashlib.sha256(repr((shown.pairs, shown.plan.table_names, named)).encode()).hexdigest()


def adopt(ball: Ball, token: str, shown: str) -> None:
    upload = find(ball, token)
    with ball.changing() as event:
        now = upload.proposal(event)
        if seal(now) != shown:
            raise Problem("Something has changed since this was shown. Reload, and look again.")
        seating.adopt(event, now)
    _uploads[ball].pop(token, None)
