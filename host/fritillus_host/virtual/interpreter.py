"""Runs files from a unit's drive with modules and built-ins of their own, as a board does.

An import finds a stand-in or a file on the drive and nothing else, so neither Blinka nor the rest
of the laptop's Python can make up for something that a board lacks.
"""

import __future__

import builtins
import functools
from collections.abc import Mapping, Sequence
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from fritillus_host.checking import library
from fritillus_host.flashing import bundle
from fritillus_host.flashing.mpy_cross import twin_of
from fritillus_host.virtual import standins
from fritillus_host.virtual.boards import Board
from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.hardware import Hardware
from fritillus_host.virtual.standins import files

_SEARCH_PATH = ("", "lib/")
# An ESP32 has 16 KiB of C stack. Each import holds about 1.2 kB until it ends, and the calls that
# led to it and the compiler's own recursion need the rest.
MOST_NESTED_IMPORTS = 5
_BUILTINS = {name: getattr(builtins, name) for name in library.BUILTINS}


class Interpreter:
    def __init__(self, hardware: Hardware) -> None:
        self.modules: dict[str, Any] = {}  # the firmware's sys.modules
        self._hardware = hardware
        self._importing: list[str] = []
        self._built_in: dict[str, Any] = {"sys": _system(hardware.board, self.modules)}
        self._builtins = _BUILTINS | {
            "__import__": self._import,
            "open": functools.partial(files.open_file, hardware),
            "print": self._print,
        }

    def run(self, path: str) -> ModuleType:
        """Run a top-level file. It is not named __main__, so code.py leaves its loop to us."""
        module = ModuleType(path.removesuffix(".py"))
        if path in self._hardware.drive.files:
            self._execute(module, path)
        return module

    def enter(self, line: str) -> None:
        """Run a line that was typed at the console."""
        exec(line, {"__builtins__": self._builtins})

    def load(self, name: str) -> Any:
        found = self._built_in.get(name) or self.modules.get(name)
        if found is not None:
            return found
        parent_name, _, child = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if parent is None:
            if found := standins.make(name, self._hardware):
                self._built_in[name] = found
                return found
        elif name.partition(".")[0] in self._built_in and hasattr(parent, child):
            return getattr(parent, child)
        found = self.modules.get(name) or self._load_file(name)
        if parent is not None:
            setattr(parent, child, found)
        return found

    def _load_file(self, name: str) -> ModuleType:
        path = self._find(name)
        if path is None:
            raise ImportError(f"no module named '{name}'")
        if len(self._importing) == MOST_NESTED_IMPORTS:
            raise Misuse(f"imports nest too deep for the stack: {[*self._importing, name]}")
        module = self.modules[name] = ModuleType(name)
        if "/__init__." in path:
            vars(module)["__path__"] = "/" + path.rpartition("/")[0]
        self._importing.append(name)
        try:
            self._execute(module, path)
        except BaseException:
            del self.modules[name]
            raise
        finally:
            self._importing.pop()
        return module

    def _find(self, name: str) -> str | None:
        stem = name.replace(".", "/")
        for folder in _SEARCH_PATH:
            for ending in ("/__init__.py", "/__init__.mpy", ".py", ".mpy"):
                path = folder + stem + ending
                if path in self._hardware.drive.files:
                    return path
        return None

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module).update(__file__=f"/{path}", __builtins__=self._builtins)
        source = self._hardware.drive.files[path]
        if path.endswith(".mpy") and source.startswith(b"C"):  # CPython runs what it was made from
            source = bundle.contents()[twin_of(path)]
        self._hardware.compiled.append((path, len(source)))
        exec(_compile(source, path), vars(module))

    def _import(
        self,
        name: str,
        scope: Mapping[str, object] | None = None,
        _locals: object = None,
        wanted: Sequence[str] | None = None,
        level: int = 0,
        /,
    ) -> Any:
        if scope is not None and wanted == []:
            # Only C code asks this way: numpy, loading part of itself under the firmware's frame.
            return builtins.__import__(name)
        if level:
            raise ImportError("the firmware uses absolute imports")
        module = self.load(name)
        if not wanted:
            return self.load(name.partition(".")[0])
        for child in wanted:
            if not hasattr(module, child):
                # Loaded here or refused here: CPython would go on to the laptop's own sys.modules.
                setattr(module, child, self.load(f"{name}.{child}"))
        return module

    def _print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self._hardware.console.append(sep.join(map(str, values)) + end)


def _system(board: Board, modules: dict[str, Any]) -> SimpleNamespace:
    return SimpleNamespace(
        byteorder="little",
        implementation=SimpleNamespace(name="circuitpython", version=(*board.circuitpython, "")),
        maxsize=2**31 - 1,
        modules=modules,
        platform="Espressif" if board.esp32 else "RP2350",
    )


@functools.cache
def _compile(source: bytes, path: str) -> CodeType:
    """Once for all units. As on a board, annotations are parsed and never evaluated."""
    original = path in bundle.sources() and bundle.contents()[path] == source
    name = str(bundle.sources()[path]) if original else f"CIRCUITPY/{path}"
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, name, "exec", flags, dont_inherit=True)
    return code
