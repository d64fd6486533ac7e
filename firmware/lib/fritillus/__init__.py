"""The portable half of Fritillus: it runs on CircuitPython, MicroPython and CPython."""

__version__ = "1.2.0"
