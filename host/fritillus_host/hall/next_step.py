"""What the desk's pages need to say where the programme stands, and what to do next."""

from typing import Any

from fritillus_host.ball.programme import offers_semi_finals
from fritillus_host.event import Event
from fritillus_host.results import cut
from fritillus_host.results.contest import contest
from fritillus_host.results.podium import unknown_plays, unsettled


def next_step(event: Event) -> dict[str, Any]:
    so_far = contest(event)
    seating = so_far and so_far.cut_is_open
    return {
        "contest": so_far,
        "offers_semi_finals": offers_semi_finals(event),
        "unsettled": unsettled(event, so_far),
        "unknown": sorted({one.key.programme for one in unknown_plays(event, so_far)}),
        "other_cut": so_far and seating and cut.open_question(event, so_far),
        "passed_over": so_far and seating and cut.passed_over(event, so_far),
    }
