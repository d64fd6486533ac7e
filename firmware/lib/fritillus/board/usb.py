"""What the unit offers over USB.

An ESP32-S3 has endpoints for only two of console, data port and drive, so each mode takes two
at most, on every board alike:

    table        the data port alone, which leaves the drive to the journal
    bridge       data port and drive: it writes nothing, and may have no knob to hold
    maintenance  console and drive: the laptop asked, or a hand at power-up, or there is no journal
"""

import os

import microcontroller
import storage
import usb_cdc
import usb_hid
import usb_midi

from fritillus.board.wiring import is_bridge

# Not imported from fritillus.store.journal, which boot.py would then compile at every start.
JOURNAL = "/journal.bin"
_SUMMONS_AT, _SUMMONS = 96, b"M"  # in nvm, beyond the note that recovery.py keeps


def choose_mode() -> None:
    from fritillus.board.hand import hand_on

    usb_hid.disable()
    usb_midi.disable()
    bridge = is_bridge()
    if _summoned() or not (bridge or _has_journal()) or (_started_by_hand() and hand_on()):
        return
    usb_cdc.enable(console=False, data=True)
    if not bridge:
        storage.disable_usb_drive()


def restart_in_maintenance() -> None:
    if microcontroller.nvm:
        microcontroller.nvm[_SUMMONS_AT : _SUMMONS_AT + 1] = _SUMMONS
    microcontroller.reset()


def _has_journal() -> bool:
    try:
        return os.stat(JOURNAL)[6] > 0
    except OSError:
        return False


def _summoned() -> bool:
    """True at one start only, so that a unit whose laptop has gone plays when it next has power."""
    nvm = microcontroller.nvm
    if not nvm or nvm[_SUMMONS_AT : _SUMMONS_AT + 1] != _SUMMONS:
        return False
    nvm[_SUMMONS_AT : _SUMMONS_AT + 1] = b"\0"
    return True


def _started_by_hand() -> bool:
    """After a fault, a knob that is down is only a guest in the middle of a push."""
    reasons = microcontroller.ResetReason
    by_itself = (reasons.BROWNOUT, reasons.SOFTWARE, reasons.WATCHDOG)
    return microcontroller.cpu.reset_reason not in by_itself


def in_play() -> bool:
    return usb_cdc.data is not None
