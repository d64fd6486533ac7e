"""Short names for what no other file on a drive can reach, to spare a small board's heap.

CircuitPython keeps every name that it has compiled for good, even a local variable's. Each file
takes its short names from the same list, so the board keeps a hundred in place of six hundred.
"""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from fritillus_host.flashing.lean import STRING

_STRING_OR_NAME = re.compile(STRING + rb"|\w+", re.DOTALL)
_SHORT_ENOUGH = 2  # letters; a string's prefix is no longer


def renamed(ours: Mapping[str, bytes], callers: Iterable[bytes]) -> dict[str, bytes]:
    """`ours` must have no comments. Line numbers are kept."""
    trees = {name: ast.parse(source) for name, source in ours.items()}
    shared = set(dir(builtins))
    for source in callers:
        shared |= _names(ast.parse(source))
    for tree in trees.values():
        shared.update(name for node in ast.walk(tree) for name in _shared(node))
    return {name: _shortened(ours[name], tree, shared) for name, tree in trees.items()}


def _shortened(source: bytes, tree: ast.Module, shared: set[str]) -> bytes:
    names = _names(tree)
    own = sorted(name for name in names - shared if len(name) > _SHORT_ENOUGH and name[:2] != "__")
    free = (name for name in map("_{:x}".format, count()) if name not in shared | names)
    short = {name.encode(): next(free).encode() for name in own}
    return _STRING_OR_NAME.sub(lambda found: short.get(found[0], found[0]), source)


def _names(scope: ast.AST) -> set[str]:
    fields = ("id", "arg", "attr", "name")
    return {getattr(node, one, None) or "" for node in ast.walk(scope) for one in fields}


def _shared(node: ast.AST) -> Iterator[str]:
    """The names in it that must keep their spelling."""
    match node:
        case ast.Attribute(value=ast.Name("self"), attr=name) if name[0] == "_":
            pass
        case ast.Attribute(attr=name) | ast.keyword(str(name)) | ast.Constant(str(name)):
            yield name
        case ast.alias(name) | ast.ImportFrom(str(name)):
            yield from name.split(".")
        case ast.JoinedStr() | ast.ClassDef(bases=[_, *_]):  # a base class may be in another file
            yield from _names(node)
        case ast.ClassDef(name):
            yield name
