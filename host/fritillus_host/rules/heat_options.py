"""The options under which a game is played in a heat."""

from typing import Any

from fritillus.games import Game


def for_a_heat(rules: type[Game], options: dict[str, Any]) -> dict[str, Any]:
    """Nobody goes out, a lot says who begins, and laps take the place of rounds."""
    chosen = {name: value for name, value in options.items() if name != "first"}
    for option in rules.choices:
        if (endless := {"credit": True, "rounds": 0}.get(option.name)) is not None:
            chosen[option.name] = endless if endless in option.choices else option.choices[-1]
    return chosen
