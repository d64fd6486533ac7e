"""Getting back into play after a fault, and remembering what it was.

Every recovery is a hard reset. A reload would close the journal's file, which rewrites the drive's
directory. The cause crosses the reset in `microcontroller.nvm`, with a count of faults in a row.
The count lengthens the pause before each restart and then stops rising, so a fault that never goes
away neither spins nor wears the flash.
"""

import time

import microcontroller
import supervisor

STEADY_MS = 60_000  # play that has lasted this long ends a run of faults
_PAUSES_S = (0, 1, 5, 15, 30)
_MARK = 0xF7
_CAUSE_BYTES = 80


def reset_cause() -> str:
    reason = microcontroller.cpu.reset_reason
    faults, cause = _recall()
    if faults and reason == microcontroller.ResetReason.SOFTWARE:
        return cause
    return _in_words(reason)


def ran_out_of_memory() -> bool:
    """Whether that ended the last start and the one before had a fault too: a third is no use."""
    return _recall()[0] > 1 and reset_cause().startswith("crash: MemoryError")


def restart_after(error: Exception) -> None:
    _restart(f"crash: {type(error).__name__}: {error}")


def leave_safe_mode() -> None:
    """Stay, with the drive on offer, only if a fault keeps coming back and a hand asks for it."""
    from fritillus.board.hand import hand_on

    reason = supervisor.runtime.safe_mode_reason
    if reason == supervisor.SafeModeReason.BROWNOUT:
        time.sleep(1)  # let the supply recover before anything is written
        _restart("brownout")
    elif not (_recall()[0] and hand_on()):
        _restart("safe mode: " + _in_words(reason))


def forget_faults() -> None:
    _remember(0, "")


def _restart(cause: str) -> None:
    try:
        faults = min(_recall()[0] + 1, len(_PAUSES_S))
        _remember(faults, cause)
        time.sleep(_PAUSES_S[faults - 1])
    finally:
        microcontroller.reset()


def _in_words(reason: object) -> str:
    """microcontroller.ResetReason.POWER_ON becomes "power on"."""
    return str(reason).split(".")[-1].lower().replace("_", " ")


def _recall() -> tuple[int, str]:
    nvm = microcontroller.nvm
    note = nvm[0 : 3 + _CAUSE_BYTES] if nvm else b""
    if not note or note[0] != _MARK:
        return 0, ""
    return note[1], _printable(note[3 : 3 + note[2]])


def _remember(faults: int, cause: str) -> None:
    nvm = microcontroller.nvm
    cause = _printable(cause.encode()[:_CAUSE_BYTES])
    # At the highest count the first cause stands, as its wording may differ each time.
    if nvm and faults != _recall()[0]:
        note = bytes((_MARK, faults, len(cause))) + cause.encode()
        nvm[0 : len(note)] = note


def _printable(text: bytes | bytearray) -> str:
    return "".join(chr(byte) if 32 <= byte < 127 else "?" for byte in text)
