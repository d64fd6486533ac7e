"""A sheet to hand to each guest on the podium, and to each who has one of the report's awards."""

from typing import NamedTuple

from fritillus.play.seating import roman
from fritillus_host.event import Event
from fritillus_host.event.society import society
from fritillus_host.messages.errors import Problem
from fritillus_host.results import report
from fritillus_host.results.awards import awards
from fritillus_host.results.contest import contest
from fritillus_host.results.pages import render
from fritillus_host.results.podium import Leader, podium
from fritillus_host.results.standings import standings
from fritillus_host.results.survey import Survey

_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}


class Certificate(NamedTuple):
    name: str
    honour: str
    feat: str
    numeral: str = ""


def certificates_html(event: Event) -> str:
    with event.reading():
        ranked, fortunes = standings(event), list(Survey(event).fortunes.values())
        so_far = contest(event)
        about = {"name": event.name, "society": society(event), "day": report.day_of(event)}
        warnings = list(report.warnings_of(event, so_far))
    sheets = [
        Certificate(one.name, _PLACES[one.place], _feat(one), roman(one.place))
        for one in podium(ranked, so_far).leaders
        if one.place in _PLACES
    ]
    sheets += [
        Certificate(name, award.title, f"for the {award.reason}: {award.feat}")
        for award in awards(ranked, fortunes, so_far)
        for name in award.names
    ]
    if not sheets:
        raise Problem("Nobody has won anything yet. Print the certificates once the ball is over.")
    return render("certificates.html", sheets=sheets, warnings=warnings, **about)


def _feat(leader: Leader) -> str:
    return leader.gloss if leader.feat == leader.gloss else f"with {leader.feat}"
