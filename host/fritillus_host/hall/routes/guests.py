"""The desk's guest list: its page, its questions and its controls."""

from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host import guest_lists, seating
from fritillus_host.ball.desk import people
from fritillus_host.event import last_plan, seats
from fritillus_host.event.names import Names, Person
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.messages.errors import Problem

routes = Routes(organiser)

_FORM = ("guest", "name", "table", "seat", "shown-name", "shown-table")


@routes.page("/desk/guests")
def guest_list(call: Call) -> Response:
    tables: dict[int | None, list[seating.Guest]] = {}
    for guest in seating.guests(call.event, unseated=True):
        tables.setdefault(guest.table, []).append(guest)
    unnamed, names = seating.unnamed(call.event), last_plan.table_names(call.event)
    values = {"unnamed": unnamed, "scores": _scores(call), "most_bytes": guest_lists.MOST_BYTES}
    return call.page("desk_guests.html", tables=tables, table_names=names, **values)


@routes.page("/desk/ask/guest")
def ask_guest(call: Call) -> Response:
    guest = seating.find_guest(call.event, call.number("guest")) if call.text("guest") else None
    played = guest and guest.id in seats.who_played(call.event)
    return call.page("ask/guest.html", guest=guest, played=played)


@routes.page("/desk/ask/same")
def ask_same(call: Call) -> Response:
    form = {name: call.text(name) for name in _FORM}
    return call.page("ask/same.html", form=form, people=_might_be(call), scores=_scores(call))


@routes.page("/desk/ask/merge")
def ask_merge(call: Call) -> Response:
    guest = seating.find_guest(call.event, call.number("guest"))
    others = [one for one in seating.guests(call.event, unseated=True) if one != guest]
    offered = _people(call, others) + seating.unnamed(call.event)
    if not offered:
        raise Problem("There is nobody else to merge this guest with.")
    return call.page("ask/merge.html", guest=guest, people=offered, scores=_scores(call))


@routes.page("/desk/ask/unnamed")
def ask_unnamed(call: Call) -> Response:
    offered = _people(call, seating.guests(call.event, unseated=True))
    found = [one for one in seating.unnamed(call.event) if one.id == call.number("unnamed")]
    if not found:
        raise Problem("That seat has been given a name already. Reload the page.")
    return call.page("ask/unnamed.html", unnamed=found[0], people=offered, scores=_scores(call))


@routes.control("/desk/do/save-guest")
def save_guest(call: Call) -> Response | str:
    """With `ask`, it first asks about anyone whom this guest might be."""
    name, same = call.text("name"), call.optional("same")
    seat = call.optional("seat", 1, MOST_CHAIRS)
    if call.text("ask") and _might_be(call):
        form = {field: call.text(field) for field in _FORM}
        return JSONResponse({"ask": f"/desk/ask/same?{urlencode(form)}"})
    if not call.text("guest"):
        return people.add_guest(call.ball, name, call.table(), seat, same)
    table, shown = call.table() if call.text("table") else None, None
    if call.text("shown-name"):
        shown = people.Shown(call.text("shown-name"), call.number("shown-table") or None)
    return people.change_guest(call.ball, call.number("guest"), name, table, seat, same, shown)


def _might_be(call: Call) -> list[Person]:
    if call.text("table") in ("", call.text("shown-table")):
        return []
    return people.might_be(call.event, call.text("name"), call.table(), call.optional("guest"))


def _people(call: Call, guests: list[seating.Guest]) -> list[Person]:
    by_name = sorted(guests, key=lambda guest: guest.name.casefold())
    names = Names(call.event)
    return [names.person(guest.id) for guest in by_name]


def _scores(call: Call) -> dict[int, int]:
    return {row.id: row.counters for row in call.ball.standings().by_counters}
