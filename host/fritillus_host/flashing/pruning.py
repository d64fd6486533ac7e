"""Leaving out the functions that nothing on a drive can call, to spare a small board's heap.

It goes by names alone, so it suits only code that never makes up a name for `getattr`.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping


def pruned(ours: Mapping[str, bytes], callers: Iterable[bytes]) -> dict[str, bytes]:
    """`ours`, less what neither they nor the `callers` reach. Line numbers are kept."""
    trees = {name: ast.parse(source) for name, source in ours.items()}
    unreached = {one: key for tree in trees.values() for one, key in _functions(tree)}
    reached: list[ast.AST] = [*trees.values(), *map(ast.parse, callers)]
    mentioned: set[str] = set()
    while reached:
        for node in reached:
            mentioned.update(_mentions(node, unreached))
        reached = [one for one, key in unreached.items() if key in mentioned]
        unreached = {one: key for one, key in unreached.items() if key not in mentioned}
    return {name: _without(ours[name], tree, unreached) for name, tree in trees.items()}


def _functions(tree: ast.Module) -> Iterator[tuple[ast.AST, str]]:
    """Each with what must be mentioned to reach it. A method's name follows a dot."""
    for scope in ast.walk(tree):
        if isinstance(scope, ast.Module | ast.ClassDef):
            for node in scope.body:
                if isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
                    yield node, "." * isinstance(scope, ast.ClassDef) + node.name


def _mentions(node: ast.AST, unreached: Mapping[ast.AST, str]) -> Iterator[str]:
    if isinstance(node, ast.Attribute):
        yield from (node.attr, "." + node.attr)
    elif isinstance(node, ast.Name | ast.alias):
        yield node.id if isinstance(node, ast.Name) else node.name
    for child in ast.iter_child_nodes(node):
        if child not in unreached:
            yield from _mentions(child, unreached)


def _without(source: bytes, tree: ast.Module, unreached: Mapping[ast.AST, str]) -> bytes:
    lines = source.split(b"\n")
    for node in reversed(list(ast.walk(tree))):  # inner ones first
        if isinstance(node, ast.FunctionDef) and node in unreached:
            first = min([node.lineno, *(one.lineno for one in node.decorator_list)]) - 1
            stub = lines[first][: node.col_offset] + b"pass"
            lines[first : node.end_lineno] = [stub] + [b""] * ((node.end_lineno or 0) - first - 1)
    return b"\n".join(lines)
