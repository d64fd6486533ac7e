"""The two pins, and the number of lights, from which any board is made a table."""

import re
from dataclasses import dataclass

from fritillus.board.profiles import LEAST_PARTS, LIGHTS, LIGHTS_SETTING, Wiring, pin_setting
from fritillus_host.flashing import settings_file
from fritillus_host.flashing.models import Model
from fritillus_host.messages.errors import Problem, WrongCall

_NAME = re.compile(r"[A-Z][A-Z0-9_]{0,31}")
_HOW = "as CircuitPython's `board` module names them, such as GP16, D5 or IO4"


@dataclass(frozen=True)
class Pins:
    """Whatever is left out stays as the unit has it."""

    ring: str = ""
    button: str = ""
    lights: int | None = None

    @classmethod
    def typed(cls, ring: str, button: str, lights: int | None) -> "Pins":
        ring, button = (
            "".join(text.upper().split()).removeprefix("BOARD.") for text in (ring, button)
        )
        if bool(ring) != bool(button):
            raise WrongCall("Name both the ring's pin and the button's, or neither.")
        for name in filter(None, (ring, button)):
            if not _NAME.fullmatch(name) or name == "NONE":
                raise WrongCall(f"{name[:32]} is not a pin's name. Give the pins {_HOW}.")
        if ring and ring == button:
            raise WrongCall(f"The ring and the button cannot share {ring}. Give each its own pin.")
        if lights is not None and lights not in LIGHTS:
            raise WrongCall(f"A ring has {LIGHTS[0]} to {LIGHTS[-1]} lights, not {lights}.")
        return cls(ring, button, lights)

    def check(self, model: Model) -> None:
        """A board that has no entry checks its pins itself, when it starts."""
        profile = model.profile
        for name in filter(None, (self.ring, self.button)):
            if profile.pins and not profile.has_pin(name):
                free = {*profile.pins.values(), *profile.spare.split()}
                names = ", ".join(sorted(free, key=lambda one: (len(one), one)))
                raise Problem(f"A {model.name} has no free pin {name}. Choose from {names}.")

    def settings(self, model: Model) -> settings_file.Values:
        values: dict[str, str | int] = {LIGHTS_SETTING: self.lights} if self.lights else {}
        if self.ring:
            named = dict.fromkeys(model.profile.pins, "none")
            named |= {"ring": self.ring, "button": self.button}
            values |= {pin_setting(part): name for part, name in named.items()}
        return values


def wiring_of(model: Model, settings: bytes) -> Wiring:
    return Wiring(model.profile, settings_file.lookup(settings))


def review(model: Model, settings: bytes) -> list[str]:
    """What the builder should know of the wiring. Refuses a board whose pins nobody has named."""
    wiring = wiring_of(model, settings)
    complete = all(part in wiring.pins for part in LEAST_PARTS)
    if not (complete or model.profile.pins):
        raise Problem(
            f"Say where the {model.name}'s ring and button are wired: fill in its two pins in "
            f"Prepare units, or add --ring-pin and --button-pin. Give them {_HOW}."
        )
    notes = [f"{name} {remedy}" for name, remedy in wiring.complaints]
    if wiring.screenless and complete:
        notes.append(
            f"It expects a ring of {wiring.lights} lights on {wiring.pins['ring']}, and a button "
            f"between {wiring.pins['button']} and ground."
        )
    return notes
