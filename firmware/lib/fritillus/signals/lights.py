"""The ring: the pot and whose turn it is, with an effect over them now and then."""

from fritillus.signals import effects
from fritillus.signals.effects import EFFECTS, OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.parts import Ring
    from fritillus.play.glance import Glance

# A NeoPixel takes up to 20 mA a colour, and about 1 mA when dark.
COLOUR_MA, DARK_MA = 20, 1

LIVELY_MS, RESTFUL_MS = 40, 120  # between frames
IDLE_MS = 30_000
BREATH_MS = 1920
_HEAT_GLOW = effects.dim(effects.BLUE, 2)
_LASTING = ("paused", "halted", "rattle", "lamp", "colours", "find")


class Lights:
    def __init__(self, ring: "Ring", budget_ma: int) -> None:
        self._leds = leds = ring.lights
        self._allowed = (budget_ma - leds * DARK_MA) * 255 // COLOUR_MA  # the sum of all levels
        self.percent = 100
        self.in_heat = False  # set where no screen says so
        self.due_ms = 0
        self.effect = ""
        self._ring = ring
        self._effect_ms = self._effect_led = self._changed_ms = self._stirred_ms = 0
        self.seat_leds: list[int] = []
        self._pot = self._lit = 0
        self._track: "list[tuple[int, int]] | None" = None
        self._turn_led = -1
        self._glance: "Glance | None" = None

    def follow(self, glance: "Glance | None", light: str, now_ms: int) -> None:
        """Take up a view's pot and turn, and the effect that lasts as long as it does."""
        if light != self.effect and (light or self.effect in _LASTING):
            self.play(light, now_ms)
        if glance is self._glance:
            return
        self._glance, self._pot, self._track, self._turn_led = glance, 0, None, -1
        self._changed_ms = self._stirred_ms = self.due_ms = now_ms
        if glance:
            count, leds = glance.chair_count, self._leds
            self.seat_leds = [(at * leds + count // 2) // count % leds for at in glance.chairs]
            self._pot, self._track = glance.pot, glance.track
            self._turn_led = -1 if glance.turn is None else self.seat_leds[glance.turn]

    def stir(self, now_ms: int) -> None:
        """Someone is at the table, so the idle glow gives way to the bare pot."""
        self._stirred_ms = now_ms

    def play(self, effect: str, now_ms: int, seat: int | None = None) -> None:
        """Start an effect at a seat. A name that has no picture returns the ring to the pot."""
        self.effect = effect if effect in EFFECTS else ""
        self._effect_ms = self.due_ms = now_ms
        self._effect_led = 0 if seat is None else self.seat_leds[seat]

    def show(self, frame: bytes) -> None:
        """At the chosen brightness, or less if the current would be too much."""
        self._ring.show(effects.scaled(frame, self._scale(sum(frame), self._allowed)))

    def step(self, now_ms: int) -> None:
        self.due_ms = now_ms + LIVELY_MS
        if self.effect:
            picture, length_ms = EFFECTS[self.effect]
            age_ms = now_ms - self._effect_ms
            if age_ms < length_ms:
                frame = effects.spread(picture(age_ms), self._leds)
                self.show(effects.turned(frame, self._effect_led))
                return
            self.effect = ""
            self._changed_ms = now_ms
        if self._lit == self._pot:
            self.due_ms = now_ms + RESTFUL_MS
        else:
            # Counters come and go one by one; a great heap is swept in handfuls.
            gap = self._pot - self._lit
            self._lit = self._pot if abs(gap) > self._leds else self._lit + (gap // 6 or 1)
        self._rest(now_ms)

    def _rest(self, now_ms: int) -> None:
        empty = OFF
        if self.in_heat:
            empty = _HEAT_GLOW
        elif now_ms - self._stirred_ms > IDLE_MS or self._turn_led < 0:
            empty = effects.dim(effects.CANDLE, 1 + effects.swell(now_ms, 7500) // 6)
        if self._track:
            frame = effects.spread(effects.track(self._track, empty), self._leds)
        else:
            frame = effects.pot(self._lit, empty, self._leds)
        if self._turn_led < 0:
            self.show(frame)
            return
        # The pointer has its share of the current first, however great the pot.
        peak = self._scale(3 * 255, self._allowed // 2) * 255 >> 8
        frame = effects.scaled(frame, self._scale(sum(frame), self._allowed - 3 * peak))
        # It breathes, so it is told from a counter by motion, and hides none for long.
        white = min(16, 2 * effects.swell(now_ms - self._changed_ms + BREATH_MS // 2, BREATH_MS))
        at = self._turn_led * 3
        tint = (0, peak // 2, peak) if self.in_heat else (peak, peak, peak)
        glow = bytes([now + ((top - now) * white >> 4) for now, top in zip(frame[at:], tint)])
        self._ring.show(frame[:at] + glow + frame[at + 3 :])

    def _scale(self, levels: int, allowed: int) -> int:
        """In 256ths: the chosen brightness, or less if `levels` would then add up to too much."""
        percent = 100 if self.effect == "lamp" else self.percent
        return min(percent * 256 // 100, allowed * 256 // (levels or 1))
