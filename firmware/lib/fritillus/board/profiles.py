"""What each board has, by CircuitPython's board id. Plain data, for any Python.

A board that is only a chip and two pins needs no entry.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

XIAO = "seeed_xiao_esp32_s3_sense"
PICO, PICO2, PICO2_W = "raspberry_pi_pico", "raspberry_pi_pico2", "raspberry_pi_pico2_w"
CORES3_SE, CORES3 = "m5stack_cores3_se", "m5stack_cores3"

LIGHTS_SETTING = "FRITILLUS_RING_LIGHTS"
USUAL_LIGHTS, LIGHTS = 24, range(8, 61)
LEAST_PARTS = ("button", "ring")


class Profile:
    def __init__(
        self,
        name: str,
        pins: dict[str, str],
        spare: str,
        led_budget_ma: int,
        radio: bool = False,
        camera: bool = False,
        colour: bool = False,
    ) -> None:
        self.name = name
        self.pins = pins  # names in the `board` module; switches close to ground against pull-ups
        self.spare = spare  # other pins that a setting may name, with spaces between
        self.led_budget_ma = led_budget_ma  # what is left for the ring of USB 2's 500 mA
        self.radio = radio
        self.camera = camera
        self.colour = colour  # a CoreS3's touch screen, speaker and power chip

    def has_pin(self, name: str) -> bool:
        return name in self.pins.values() or name in self.spare.split()


class Wiring:
    """A profile as one unit's settings alter it. A part that is left out has no pin."""

    def __init__(
        self,
        profile: Profile,
        lookup: "Callable[[str], str | None]",
        is_free: "Callable[[str], bool]" = bool,
    ) -> None:
        """`is_free` is asked about the pins of a board that has no entry."""
        self.complaints: list[tuple[str, str]] = []  # the setting, and what was done about it
        self.pins = dict(profile.pins)
        self.lights = USUAL_LIGHTS
        text = _plain(lookup(LIGHTS_SETTING))
        if text.isdigit() and len(text) < 4 and int(text) in LIGHTS:
            self.lights = int(text)
        elif text:
            self.complaints.append((LIGHTS_SETTING, f"must be 8 to 60, not {text[:16]}. Using 24."))
        for part in sorted(profile.pins or LEAST_PARTS):
            text, usual = _plain(lookup(pin_setting(part))), profile.pins.get(part, "none")
            if text == "NONE":
                self.pins.pop(part, None)
            elif text and (profile.has_pin(text) if profile.pins else is_free(text)):
                self.pins[part] = text
            elif text or not profile.pins:
                self.refuse(part, f"names no free pin: {text[:16] or 'none'}. Using {usual}.")
        self._settle_clashes(profile)
        photos = profile.camera and _plain(lookup("FRITILLUS_DICE")) == "PHOTO"
        more = [part for part in self.pins if part not in LEAST_PARTS]
        self.screenless = not (more or profile.colour or photos)  # only a button and a ring

    def refuse(self, part: str, remedy: str) -> None:
        self.complaints.append((pin_setting(part), remedy))

    def _settle_clashes(self, profile: Profile) -> None:
        """The usual pins are the only ones known not to clash."""
        for part, name in sorted(self.pins.items()):
            others = [other for other in self.pins if other != part and self.pins[other] == name]
            if others and name != profile.pins.get(part):
                using = "the usual pins" if profile.pins else "neither"
                self.refuse(part, f"is the pin of the {others[0]} too. Using {using}.")
                self.pins = {one: usual for one, usual in profile.pins.items() if one in self.pins}
                return


def pin_setting(part: str) -> str:
    return f"FRITILLUS_{part.upper()}_PIN"


def profile_of(board_id: str, esp32: bool) -> Profile:
    """An ESP32's radio takes most of the current, and its unit decides if it has the memory."""
    return PROFILES.get(board_id) or Profile("", {}, "", 100 if esp32 else 300, radio=esp32)


def _plain(text: str | None) -> str:
    """CircuitPython keeps single and curly quotes as part of a value."""
    return "".join([one for one in text or "" if one not in " '\"\u2018\u2019\u201c\u201d"]).upper()


_PICO_GPIOS = " ".join([f"GP{gpio}" for gpio in range(29) if not 23 <= gpio <= 25])
_PICO2_PINS = {
    "ring": "GP16",
    "button": "GP14",
    "knob_push": "GP12",
    "knob_a": "GP10",  # an RP2 reads an encoder only on neighbouring pins
    "knob_b": "GP11",
    "sda": "GP4",
    "scl": "GP5",
    "piezo": "GP18",
}
_CORE_PINS = {"ring": "D2", "button": "D1"}  # port A's yellow wire and its white one
_CORE_SPARE = "D5 D8 D9 D17 D18"  # a base's light bar, and its ports B and C

PROFILES = {
    XIAO: Profile(
        "XIAO ESP32S3 Sense",
        {
            "ring": "D0",
            "button": "D1",
            "knob_push": "D2",
            "knob_a": "D3",
            "knob_b": "D7",
            "sda": "D4",
            "scl": "D5",
            "piezo": "D6",  # the boot ROM drives this pin, so it is no place for a switch
        },
        "D8 D9 D10",  # the card slot's, which stays empty
        led_budget_ma=100,
        radio=True,
        camera=True,
    ),
    # Its heap has no room for a screen and menus.
    PICO: Profile("Raspberry Pi Pico", {"ring": "GP16", "button": "GP14"}, _PICO_GPIOS, 300),
    PICO2: Profile("Raspberry Pi Pico 2", _PICO2_PINS, _PICO_GPIOS, 300),
    # Its radio has no ESP-NOW.
    PICO2_W: Profile("Raspberry Pi Pico 2 W", _PICO2_PINS, _PICO_GPIOS, 300),
    CORES3_SE: Profile("M5Stack CoreS3 SE", _CORE_PINS, _CORE_SPARE, 100, radio=True, colour=True),
    # Its camera looks at the ceiling.
    CORES3: Profile("M5Stack CoreS3", _CORE_PINS, _CORE_SPARE, 100, radio=True, colour=True),
}
