"""Giving a module's memory back to a small heap. It is compiled anew if it is imported again."""

import sys


def unload(*names: str) -> None:
    for name in names:
        if name in sys.modules:
            del sys.modules[name]
            package, _, module = name.rpartition(".")
            delattr(sys.modules[package], module)
