"""What a command that runs all evening needs of the laptop: to stay awake, and to stop cleanly."""

import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP")  # no system has all four
_WINDOW_CLOSED = 2  # Ctrl-C and Ctrl-Break are below it; logging off and shutting down, above
_CLOSING_S = 20
_STANDARD_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = -10, 0x40, 0x80
_handlers: list[object] = []  # Windows calls them, so they must not be collected


@contextmanager
def stopped_by_signals(stopping: threading.Event) -> Iterator[None]:
    """Ctrl-C, or closing the window, sets `stopping`. Only for the main thread."""
    numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]

    def stop(*_: object) -> None:
        # The handler may have interrupted a wait on this very event, whose lock it would need.
        threading.Thread(target=stopping.set).start()

    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        with _windows_console(stopping):
            yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _windows_console(stopping: threading.Event) -> Iterator[None]:
    """Closing the window waits for a clean stop, and a click in it does not pause the program."""
    if sys.platform != "win32":
        yield
        return
    import ctypes
    from ctypes import wintypes

    def on_event(kind: int) -> bool:
        if kind >= _WINDOW_CLOSED:
            stopping.set()
            time.sleep(_CLOSING_S)  # Windows ends the process as soon as this returns
        return False

    kernel, mode = ctypes.WinDLL("kernel32"), wintypes.DWORD()
    # It stays to the end of the process, since the file is closed after this block.
    _handlers.append(handler := ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(on_event))
    kernel.SetConsoleCtrlHandler(handler, True)
    kernel.GetStdHandle.restype = wintypes.HANDLE
    keyboard = wintypes.HANDLE(kernel.GetStdHandle(_STANDARD_INPUT))
    if is_console := kernel.GetConsoleMode(keyboard, ctypes.byref(mode)):
        kernel.SetConsoleMode(keyboard, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        if is_console:
            kernel.SetConsoleMode(keyboard, mode.value | _EXTENDED_FLAGS)


@contextmanager
def kept_awake() -> Iterator[bool]:
    """Gives False where the system offers no way to hold off sleep."""
    from wakepy import keep

    with ExitStack() as stack:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            mode = stack.enter_context(keep.presenting(on_fail="pass"))
        yield bool(mode.active)
