"""Ways into a virtual unit's firmware, to set a scene or to see what no screen shows.

Each takes a unit, or a place or a party that has one. A test of what guests see reads the screen.
"""

from fritillus_host.virtual.legible import screen_text


def _unit(holder):
    return getattr(holder, "unit", holder)


def screen_at(holder):
    return " ".join(screen_text(_unit(holder).screen)).lower()


def view_at(holder):
    return _unit(holder).app.flow.view


def referee_at(holder):
    return _unit(holder).app.referee


def game_at(holder):
    return referee_at(holder).game


def recorder_of(holder):
    return _unit(holder).app.recorder


def journal_of(holder):
    return recorder_of(holder).journal


def link_of(holder):
    return _unit(holder).app.link


def parts_of(holder):
    return _unit(holder).app.unit
