"""House games at the desk: trying them out, keeping them, and sending them to the tables."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from fritillus_host.ball import programme as conduct
from fritillus_host.ball.desk import evening
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, house_games
from fritillus_host.event import programme as programmes
from fritillus_host.messages.errors import Problem
from fritillus_host.odds import hands
from fritillus_host.rules import house
from fritillus_host.rules.house import GAME, Rules


class Trial(NamedTuple):
    chances: list[tuple[str, Fraction]]  # by hand
    length: str
    warnings: list[str]


def try_out(event: Event, table: int, rules: Rules) -> Trial:
    parsed = house.options_of(rules)
    names = [hand["name"] for hand in rules["hands"]]
    chances = list(zip(names, hands.chances(rules), strict=True))
    if rest := 1 - sum(hands.chances(rules), Fraction(0)):
        chances.append(("No hand: nothing moves", rest))
    warnings = list(hands.never_thrown(rules))
    try:
        evening.fitted(event, table, GAME, parsed)
    except Problem as problem:
        warnings.insert(0, str(problem))
    if endless := hands.endless(rules, parsed):
        return Trial(chances, "", [*warnings, endless])
    outlook = evening.outlook_at(event, table, GAME, parsed)
    return Trial(chances, outlook.length, warnings + outlook.warnings)


def save(ball: Ball, rules: Rules) -> str:
    with ball.changing() as event:
        house_games.save(event, rules)
        reached = _revise_programme(event, rules)
    return f"{rules['title']} is saved in this ball.{reached}"


def _revise_programme(event: Event, rules: Rules) -> str:
    """The stages of this game that have not begun take the new rules. Says which they are."""
    if not (old := programmes.stored(event)):
        return ""
    heats, begun = old.heats[:], max(old.called, conduct.heats_begun(event))
    for at, heat in enumerate(heats):
        if at >= begun and heat.game == GAME and house_games.same_title(heat.title, rules["title"]):
            options = house.options_of(rules | house.for_units(rules))
            revised = conduct.heat_of(GAME, options, heat.minutes, heat.laps)
            players = conduct.usual_table(event) if at < old.heat_count else old.chairs
            heats[at] = conduct.with_purse(replace(revised, title=heat.title), players)
    if not (changed := [at for at, heat in enumerate(heats) if heat != old.heats[at]]):
        return ""
    conduct.keep(event, replace(old, heats=heats))
    return f" It is changed in: {', '.join(old.name_of(at + 1) for at in changed)}."


def remove(ball: Ball, title: str) -> str:
    with ball.changing() as event:
        house_games.remove(event, title)
    return "Removed. Tables that have it play on."


def send(ball: Ball, table: int, rules: Rules) -> str:
    """It is saved too, even if it is then refused for its size."""
    save(ball, rules)
    evening.choose_game(ball, table, GAME, [f"rules={json.dumps(rules)}"])
    return "Saved and sent. A game or heat that has begun keeps its rules."


def on_offer(event: Event, current: Rules | None) -> list[tuple[str, str, bool]]:
    """For a list to choose from: each game's title, its JSON, and whether it is `current`."""
    games = house_games.saved(event)[::-1]
    titles = {rules["title"] for rules in games}
    games += [rules for rules in house.EXAMPLES if rules["title"] not in titles]
    sent = [house.for_units(rules) for rules in games]
    offers = [
        (rules["title"], json.dumps(rules | packed), packed == current)
        for rules, packed in zip(games, sent, strict=True)
    ]
    if current and current not in sent:
        offers.insert(0, (f"{current['title']}, as last sent", json.dumps(current), True))
    return offers
