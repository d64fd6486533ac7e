"""What a unit can check of itself alone, for the self-test and for the desk.

Each result is a few words that begin "ok", "failed", or "not" (not fitted, not checked).
"""

from fritillus.play.dice import BLOCK_BYTES, Stuck
from fritillus.store.journal import Journal, Unusable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.link import Link
    from fritillus.parts import Chip
    from fritillus.play.conditions import Conditions
    from fritillus.play.dice import Cup
    from fritillus.play.recorder import Recorder

_NOISE_BLOCKS = 21
_NOISE_BITS = _NOISE_BLOCKS * BLOCK_BYTES * 4
_NOISE_SLACK = 190  # six standard deviations: sound noise fails once in 500 million tests
_RADIO = {"radio": "ok", "cable": "not tried: on cable", "": "not heard"}


def report(
    chip: "Chip", recorder: "Recorder | None", link: "Link", cup: "Cup", conditions: "Conditions"
) -> "dict[str, str]":
    """Check what can be checked alone, add what a person has found, and tell the laptop."""
    used = conditions.used
    results = {
        "button": "ok" if "button" in used else "not pressed yet",
        "knob": "ok" if "turn" in used and "knob" in used else "not tried yet",
        "ring": "not checked",
        "piezo": "not checked",
        "screen": "ok",
        "random": _random(cup, conditions),
        "journal": _journal(chip, recorder, conditions.fault),
        "camera": _camera(chip, conditions),
        "radio": _RADIO[link.carrier] if chip.radio else "not in use",
    }
    results.update(conditions.checked)
    if "screen" in conditions.troubles:
        results["screen"] = "failed: no answer"
    vitals = chip.vitals()
    vitals["reset"] = chip.reset_cause.split(":")[0]  # a crash's own words could name a guest
    told = {name: "failed: " + remedy for name, remedy in conditions.complaints}
    told.update(results)
    link.tell({"is": "self-test", "results": told, "timing": conditions.timing, "vitals": vitals})
    return results


def _random(cup: "Cup", conditions: "Conditions") -> str:
    ones = 0
    try:
        for _ in range(_NOISE_BLOCKS):
            ones += sum([bin(nibble).count("1") for nibble in cup.lots(BLOCK_BYTES, 16)])
    except Stuck:
        conditions.trouble("dice")
        return "failed: stuck"
    return "ok" if abs(ones - _NOISE_BITS // 2) <= _NOISE_SLACK else "failed: biased"


def _journal(chip: "Chip", recorder: "Recorder | None", fault: str) -> str:
    """Open the journal afresh: the flash must hold all that was written to it."""
    flash = chip.flash
    if not recorder:
        return "failed: " + fault if fault else "not open"
    if not flash:
        return "kept by the laptop"
    try:
        stored = Journal(flash, chip.random)
    except (OSError, Unusable):
        return "failed: unreadable"
    if (stored.id, stored.head) != (recorder.journal.id, recorder.journal.head):
        return "failed: lost writes"
    return f"ok, {recorder.percent_full}% unsent"


def _camera(chip: "Chip", conditions: "Conditions") -> str:
    camera = chip.camera()
    frame = camera.take() if camera else None
    if not (camera and camera.name):
        return "not found"
    conditions.trouble("camera", not frame)
    if not frame:
        return f"failed: no picture, {camera.name}"
    samples = [frame[at] for at in range(0, len(frame), 499)]
    return ("ok, " if max(samples) > min(samples) else "failed: all blank, ") + camera.name
