"""A unit that has too little memory to play stays up, and tells the laptop so."""

from fritillus.link import Link
from fritillus.signals.effects import RED, dim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fritillus.parts import Unit


class Distress:
    def __init__(self, unit: "Unit", maintain: "Callable[[], None]") -> None:
        self._unit, self._maintain = unit, maintain
        self.link = Link(unit, None, "", "")
        self.link.troubles = ["memory"]
        leds = unit.ring.lights
        unit.ring.show((dim(RED, 2) + bytes(3)) * (leds // 2) + bytes(3 * (leds % 2)))

    def step(self) -> bool:
        link = self.link
        link.step()
        asked = link.requests.pop(0).get("is") if link.requests else ""
        if asked == "maintenance":
            self._maintain()
        elif asked == "self-test":
            results = {"memory": "failed: too little memory to play"}
            link.tell(
                {"is": asked, "results": results, "timing": {}, "vitals": self._unit.vitals()}
            )
        return False
