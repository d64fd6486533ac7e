"""The desk's controls that only call an action of `ball.desk`, each with the fields of its form."""

import re
from collections.abc import Callable

from fritillus_host.ball.desk import (
    corrections,
    evening,
    house,
    people,
    planning,
    programme,
    slips,
    society,
    units,
)
from fritillus_host.event.slips import SEMI
from fritillus_host.hall.routes.calls import Call, Routes, organiser

routes = Routes(organiser)

_MOST_MINUTES = 600

Field = Callable[[Call], object]


def control(name: str, action: Callable[..., str], *fields: Field) -> None:
    """At /desk/do/NAME. The action is given the ball, and then these fields."""

    @routes.control(f"/desk/do/{name}")
    def act(call: Call) -> str:
        return action(call.ball, *(field(call) for field in fields))


def text(name: str) -> Field:
    return lambda call: call.text(name)


def number(name: str, *limits: int) -> Field:
    return lambda call: call.number(name, *limits)


def tables(name: str) -> Field:
    return lambda call: [int(table) for table in re.findall(r"\b[0-9]{1,3}\b", call.text(name))]


journal, boot, guest, heat = number("journal"), number("boot"), number("guest"), number("heat", 1)
game, reason = text("game"), text("reason")
move = number("giver", -1), number("taker", -1), number("counters", 1, 99_999)
slip = number("stage", SEMI), Call.table, lambda call: call.optional("shown")
programme_id = number("programme", 0, 10**15)

control("tick", planning.tick, text("step"), Call.on)
control("open-ball", evening.open_ball)
control("unopen-ball", evening.unopen_ball)
control("finish", evening.finish, number("minutes", 0, _MOST_MINUTES))
control("play-on", evening.play_on)
control("give-up-on", evening.give_up_on, Call.table)
control("settle-doubt", evening.settle_doubt, journal, boot, Call.on)
control("pause", evening.pause, Call.table_or_all, Call.on)
control("lock", evening.lock_menus, Call.table_or_all, Call.on)
control("choose-game", evening.choose_game, Call.table_or_all, game, Call.options, text("source"))
control("remove-house-game", house.remove, text("title"))

control("void", corrections.void, number("action"), reason, number("shown"))
control("adjust", corrections.adjust, journal, game, *move, reason)
control("stop-game", corrections.stop_game, journal, game)
control("withdraw", corrections.withdraw, number("order"))

control("blink", units.blink, journal)
control("move-radio", units.move_radio, number("channel"))
control("renumber", units.renumber, journal, Call.table_or_all)
control("take-over", units.take_over, journal, number("dead"))
control("stop-phone", units.stop_phone, Call.table)
control("claim", units.claim, journal, boot)
control("adopt", units.adopt, text("event"))

control("unseat", people.unseat, guest)
control("merge", people.merge, guest, number("other"))
control("name-unnamed", people.name_unnamed, number("unnamed"), text("name"))
control("delete-guest", people.delete, guest)

control("discard-programme", programme.discard)
control("start-heat", programme.start, heat)
control("ring-bell", programme.ring, heat)
control("name-finalists", programme.name_finalists, tables("table"), tables("without"))
control("move-final", programme.move_final, tables("table"))
control("absent-finalist", programme.mark_absent, guest)
control("present-finalist", programme.mark_present, guest)
control("name-finalists-again", programme.name_finalists_again)
control("let-finalists-stand", programme.let_finalists_stand)

control("accept-slip", slips.accept, *slip)
control("take-other-play", slips.take_other, *slip, number("other"))
control("scratch-slip", slips.scratch, *slip)
control("on-paper", slips.play_on_paper, Call.table_or_all, Call.on)
control("count-unknown", slips.count_unknown, programme_id)
control("set-unknown-aside", slips.set_unknown_aside, programme_id)

control("announce", society.announce, text("words"))
control("name-society", society.name_society, text("name"))
control("remove-logo", society.set_logo)
control("back-up-to", society.back_up_to, text("folder"))
