"""Finds, in source text, what CPython accepts and CircuitPython lacks or does differently."""

import ast
import builtins
import io
import re
import tokenize
from collections.abc import Iterator

from fritillus_host.checking import library

# The stand-ins list what each module has; of these others, portable code may use just so much.
PORTABLE = {name: set(vars(module)) for name, module in library.MODULES.items()} | {
    "gc": {"collect", "mem_free"},
    "os": {"listdir", "sep", "stat"},
    "sys": {"byteorder", "implementation", "maxsize", "modules", "platform"},
    "time": {"monotonic_ns"},
    "ulab": {"numpy"},
}
HARDWARE = {
    *("adafruit_bus_device.i2c_device", "audiobusio", "bitmaptools", "countio"),
    *("displayio", "synthio"),
    *("adafruit_ticks", "board", "busio", "digitalio", "espcamera", "espnow"),
    *("keypad", "microcontroller", "neopixel", "os", "pwmio", "rotaryio", "storage", "supervisor"),
    *("time", "traceback", "usb_cdc", "usb_hid", "usb_midi", "watchdog", "wifi"),
}
MISSING_BUILTINS = {name for name in vars(builtins) if name[0] != "_"} - {
    *library.BUILTINS,
    "open",
    "print",
}
MISSING_METHODS = {
    *("_asdict", "_replace", "as_integer_ratio", "bit_count", "capitalize", "casefold"),
    *("expandtabs", "format_map", "is_integer", "isalnum", "isascii", "isdecimal", "isidentifier"),
    *("isnumeric", "isprintable", "istitle", "ljust", "maketrans", "removeprefix", "removesuffix"),
    *("rjust", "swapcase", "title", "tobytes", "translate", "with_traceback", "zfill"),
}
MISSING_KEYWORDS = {
    "decode": {"encoding", "errors"},
    "dumps": {"default", "ensure_ascii", "indent", "sort_keys"},
    "encode": {"encoding", "errors"},
    "from_bytes": {"signed"},
    "int": {"base"},
    "round": {"ndigits"},
    "rsplit": {"maxsplit", "sep"},
    "split": {"maxsplit", "sep"},
    "sum": {"start"},
    "zip": {"strict"},
}
_MOST_ARGUMENTS = {"decode": 1, "encode": 1, "next": 1}
_GENERICS = {"dict", "frozenset", "list", "set", "tuple", "type"}


def faults(source: str, *, hardware: bool = False, arrays: bool = False) -> list[tuple[int, str]]:
    """(line, what) for each. `hardware` allows the board's modules; `arrays`, ulab's slices."""
    tree = ast.parse(source)
    checker = _Checker(tree, hardware, arrays)
    checker.visit(tree)
    return sorted(checker.found + list(_joined_braces(source)))


def _joined_braces(source: str) -> Iterator[tuple[int, str]]:
    """Neighbouring literals are joined first, so that a plain one's braces become fields."""
    run = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.STRING or tokenize.tok_name[token.type].startswith("FSTRING"):
            run.append(token)
        elif token.type not in (tokenize.NL, tokenize.COMMENT):
            formatted = [part for part in run if re.match("r?f", part.string, re.IGNORECASE)]
            plain = [part for part in run if part.type == tokenize.STRING and part not in formatted]
            if formatted and any(re.search("[{}]", part.string) for part in plain):
                yield run[0].start[0], "braces in a plain string beside an f-string"
            run = []


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _makes_list(node: ast.AST) -> bool:
    return isinstance(node, ast.List | ast.ListComp) or (
        isinstance(node, ast.Call) and _last_name(node.func) in ("list", "sorted", "split")
    )


class _Checker(ast.NodeVisitor):
    def __init__(self, tree: ast.AST, hardware: bool, arrays: bool) -> None:
        self.found: list[tuple[int, str]] = []
        self._hardware, self._arrays = hardware, arrays
        self._guarded = False  # inside a `try` that is ready for the thing to be missing
        self._own, self._lists, self._modules = set[str](), set[str](), dict[str, str]()
        self._methods = {one.name for one in ast.walk(tree) if isinstance(one, ast.FunctionDef)}
        for node in ast.walk(tree):
            self._learn(node)

    def _learn(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self._own.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
            self._own.add(node.name)
        elif isinstance(node, ast.Assign) and _makes_list(node.value):
            self._lists.update(map(_last_name, node.targets))
        elif isinstance(node, ast.arg | ast.AnnAssign):
            name = node.arg if isinstance(node, ast.arg) else _last_name(node.target)
            self._own.add(name)
            if node.annotation and ast.unparse(node.annotation).lstrip("'").startswith("list["):
                self._lists.add(name)

    def _flag(self, node: ast.expr | ast.stmt | ast.arg, what: str) -> None:
        self.found.append((node.lineno, what))

    def generic_visit(self, node: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            if field not in ("annotation", "returns"):  # a board parses these and ignores them
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        self.visit(child)

    def visit_If(self, node: ast.If) -> None:
        if _last_name(node.test) == "TYPE_CHECKING":
            for child in node.orelse:
                self.visit(child)
        else:
            self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> None:
        caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
        was = self._guarded
        self._guarded = was or "ImportError" in caught or "AttributeError" in caught
        self.generic_visit(node)
        self._guarded = was

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self._modules[alias.asname or alias.name] = alias.name
            self._use(node, alias.name)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            self._use(node, "." * node.level + (node.module or ""), alias.name)

    def _use(self, node: ast.expr | ast.stmt, module: str, name: str = "") -> None:
        if module.startswith("fritillus.board") and not self._hardware:
            self._flag(node, "portable code imports fritillus.board")
        elif module.partition(".")[0] == "fritillus" or (self._hardware and module in HARDWARE):
            return
        elif module in HARDWARE - PORTABLE.keys():
            self._flag(node, f"only fritillus.board may import {module}")
        elif self._guarded:
            return
        elif module not in PORTABLE:
            self._flag(node, f"no module {module}")
        elif name and name not in PORTABLE[module]:
            self._flag(node, f"no {module}.{name}")

    def visit_Attribute(self, node: ast.Attribute) -> None:
        module = self._modules.get(getattr(node.value, "id", ""), "")
        if module in PORTABLE:
            self._use(node, module, node.attr)
        if node.attr == "__init__" and _last_name(node.value) in vars(builtins):
            self._flag(node, "use super().__init__")
        self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> None:
        if node.id in MISSING_BUILTINS - self._own:
            self._flag(node, f"no built-in {node.id}")

    def visit_Call(self, node: ast.Call) -> None:
        name = _last_name(node.func)
        if isinstance(node.func, ast.Attribute) and name in MISSING_METHODS - self._methods:
            self._flag(node, f"no method {name}")
        for keyword in node.keywords:
            if keyword.arg in MISSING_KEYWORDS.get(name, ()):
                self._flag(node, f"no {name}({keyword.arg}=)")
        plain = name == "next" or all(isinstance(part, ast.Constant) for part in node.args)
        if plain and len(node.args) > _MOST_ARGUMENTS.get(name, 255):
            self._flag(node, f"{name} takes no second argument")
        if name == "deque" and len(node.args) < 2:
            self._flag(node, "a deque needs a length")
        first = getattr(node.args[0], "value", None) if node.args else None
        if isinstance(first, str):
            if name in PORTABLE["struct"] and "?" in first:
                self._flag(node, "no struct format ?")
            if name in PORTABLE["re"] and re.search(r"\{\d*,?\d+,?\}", first):
                self._flag(node, "a regular expression cannot count with {n}")
        self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> None:
        if isinstance(node.value, ast.Name) and node.value.id in _GENERICS - self._own:
            self._flag(node, "a generic alias outside an annotation")
        is_list = _makes_list(node.value) or _last_name(node.value) in self._lists - {""}
        if isinstance(node.slice, ast.Slice):
            readable = is_list and isinstance(node.ctx, ast.Load)
            if node.slice.step and not (readable or self._arrays):
                self._flag(node, "only a list can be read in steps")
            if isinstance(node.ctx, ast.Del) and not is_list:
                self._flag(node, "only a list's slice can be deleted")
        self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> None:
        sides = [node.left, *node.comparators]
        if isinstance(node.ops[0], ast.Eq | ast.NotEq) and any(
            isinstance(side, ast.Call) and _last_name(side.func) == "range" for side in sides
        ):
            self._flag(node, "ranges are never equal")
        self.generic_visit(node)

    def visit_List(self, node: ast.List | ast.Set | ast.Tuple) -> None:
        unpacking = isinstance(getattr(node, "ctx", None), ast.Store)
        if not unpacking and any(isinstance(item, ast.Starred) for item in node.elts):
            self._flag(node, "a star inside brackets")
        self.generic_visit(node)

    visit_Set = visit_Tuple = visit_List

    def visit_Dict(self, node: ast.Dict) -> None:
        if None in node.keys:
            self._flag(node, "two stars inside braces")
        self.generic_visit(node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> None:
        if any(isinstance(child, ast.JoinedStr) for child in ast.walk(node.value)):
            self._flag(node, "a nested f-string")
        self.generic_visit(node)

    def visit_arguments(self, node: ast.arguments) -> None:
        if node.posonlyargs:
            self._flag(node.posonlyargs[0], "positional-only parameters")
        self.generic_visit(node)

    def visit_Match(self, node: ast.Match) -> None:
        self._flag(node, "no match statement")

    def visit_TryStar(self, node: ast.TryStar) -> None:
        self._flag(node, "no except*")
