"""Who leads the ball, and what keeps that from being final. All that crowns anyone goes by this."""

from collections import defaultdict
from typing import NamedTuple

from fritillus_host.event import Event, orders, slips
from fritillus_host.event.slips import AWAITED, DOUBT, PLAYING, SCRATCHED, Slip
from fritillus_host.messages.wording import counted, signed, tables
from fritillus_host.results.contest import Contest
from fritillus_host.results.standings import Standings

_TO_DO = {
    DOUBT: "in doubt. Accept, amend or scratch",
    AWAITED: "awaited. Wait, type in or scratch",
    PLAYING: "still playing. Wait, type in or scratch",
}


class Leader(NamedTuple):
    place: int
    name: str  # told from any namesake's
    table: int | None
    figure: str  # what put them there
    gloss: str = ""  # of a figure that is a bare number

    @property
    def feat(self) -> str:
        """When the pot keeps the counters even the winner has gained none, which is no boast."""
        gained = self.figure.lstrip("+0.")[:1].isdigit()
        return f"{self.figure} {self.gloss}".strip() if gained else self.gloss


class Podium(NamedTuple):
    basis: str
    leaders: list[Leader]


class Unsettled(NamedTuple):
    tables: list[int]
    words: str  # what the organiser can do about it


def podium(standings: Standings, contest: Contest | None) -> Podium:
    if contest and contest.final:
        final = [
            Leader(one.place, one.shown, one.table, signed(int(one.points)), "in the final")
            for one in contest.final
        ]
        return Podium("By the final", final)
    if contest and contest.by_points:
        points = [
            Leader(one.place, one.shown, one.table, f"{float(one.points):.1f}", "points")
            for one in contest.by_points
        ]
        return Podium("By points in the heats", points)
    if counters := [
        Leader(one.place, one.shown, one.table, signed(one.counters), "in counters")
        for one in standings.by_counters
    ]:
        return Podium("By counters won", counters)
    wins = [
        Leader(one.place, one.shown, one.table, counted(one.wins, "win"))
        for one in standings.by_wins
        if one.wins
    ]
    return Podium("By games won", wins)


def unknown_plays(event: Event, contest: Contest | None) -> list[Slip]:
    """Of a programme that this file has never had, or of a stage that its own lacks."""
    known = event.discarded_programmes + ([contest.programme.id] if contest else [])
    found = slips.of_other_programmes(event, known) + (contest.unknown if contest else [])
    return [one for one in found if one.state not in (AWAITED, SCRATCHED)]


def unsettled(event: Event, contest: Contest | None) -> list[Unsettled]:
    """The podium is "Not final" while there is any."""
    found, groups = [], defaultdict(list)
    if unknown := sorted({one.key.table for one in unknown_plays(event, contest)}):
        words = f"The log has a heat or a final from {tables(unknown)} that no programme here has."
        found.append(Unsettled(unknown, f"{words} Count that play, or set it aside."))
    if not contest:
        return found
    for slip in contest.unsettled:
        groups[slip.key.stage, slip.state].append(slip.key.table)
    for (stage, state), numbers in groups.items():
        verb, them = ("is", "its slip") if len(numbers) == 1 else ("are", "their slips")
        words = f"{contest.programme.name_of(stage)}: {tables(numbers)} {verb} {_TO_DO[state]}"
        found.append(Unsettled(numbers, f"{words} {them}."))
    if games := orders.games_being_corrected(event):
        every = (slip for stage in contest.stages.values() for slip in stage)
        if numbers := sorted({slip.key.table for slip in every if slip.now.play in games}):
            words = f"A correction or a takeover is still pending at {tables(numbers)}."
            found.append(Unsettled(numbers, f"{words} Wait, or withdraw it."))
    return found
