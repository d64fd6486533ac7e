"""What a new ball is asked, and the ticks of its checklist."""

from fritillus import sources
from fritillus_host.ball.checklist import TICKABLE, has_real_dice
from fritillus_host.ball.running import Ball
from fritillus_host.event import table_settings
from fritillus_host.messages.errors import Problem

KINDS = ("paper", "phones", "units")


def answer(ball: Ball, tables_have: list[str], real_dice: bool, real_counters: bool) -> None:
    if not tables_have:
        raise Problem("Tick what the tables have: paper, phones, units, or more than one.")
    with ball.changing() as event:
        event.tables_have, event.real_counters = tables_have, real_counters
        if tables_have == ["paper"]:
            real_dice = event.real_counters = True
        # A finer choice, such as photographed dice, stands while the answer does.
        if real_dice != has_real_dice(event):
            source = sources.KEYED if real_dice else sources.GENERATED
            table_settings.put(event, table_settings.ALL, "source", {"source": source.name})


def tick(ball: Ball, step: str, done: bool) -> str:
    if step not in TICKABLE:
        raise Problem("That step ticks itself. Reload the desk.")
    with ball.changing() as event:
        event.ticked = sorted({*event.ticked, step} if done else {*event.ticked} - {step})
    return ""
