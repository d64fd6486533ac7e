"""Source as a board is given it: without the comments, docstrings, types and spacing.

A board compiles all that it imports, at every start, and parses annotations only to drop them.
Names and line numbers are kept, so that a board's traceback points into the project's own files.
"""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

_SCOPES = (ast.Module, ast.ClassDef, ast.FunctionDef)
STRING = b"|".join(
    [quote * 3 + rb".*?" + quote * 3 for quote in (b'"', b"'")]
    + [quote + rb"(?:[^\\" + quote + rb"]++|\\.)*" + quote for quote in (b'"', b"'")]
)
# A library's licence stays with it.
_KEPT_OR_COMMENT = re.compile(rb"(" + STRING + rb"|# SPDX[^\n]*)|#[^\n]*", re.DOTALL)
_SIGN = rb"[-+*/%&|<>=,:()\[\]{}]"
_SPACING = re.compile(rb" +(?=" + _SIGN + rb")|(?<=" + _SIGN + rb") +")


def lean(source: bytes) -> bytes:
    """For source that is indented by fours, as the project's and its libraries' is."""
    source = source.replace(b"\r\n", b"\n")
    pieces, done = [], 0
    for start, end, instead in sorted(_Text(source).cuts()):
        if start >= done:
            pieces += [source[done:start], instead, b"\n" * source.count(b"\n", start, end)]
            done = end
    return _tighten(b"".join([*pieces, source[done:]]))


def _tighten(source: bytes) -> bytes:
    pieces = _KEPT_OR_COMMENT.split(_KEPT_OR_COMMENT.sub(rb"\1", source))
    code = re.sub(rb"[ \t]+\n", b"\n", b"\0".join(pieces[::2])).replace(b"    ", b"\t")
    pieces[::2] = _SPACING.sub(b"", code).split(b"\0")
    return b"".join(pieces)


class _Text:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]

    def cuts(self) -> Iterator[tuple[int, int, bytes]]:
        """From where, to where, and what goes there instead."""
        module = ast.parse(self._source)
        for block in filter(_is_for_types, module.body):
            yield self._start(block), self._end(block), b""
        for node in _statements(module):
            if isinstance(node, _SCOPES) and ast.get_docstring(node, clean=False):
                words = node.body[0]
                yield self._start(words), self._end(words), b"pass" * (len(node.body) == 1)
            # Outside brackets, a cut cannot keep its line feeds.
            for start, end, instead in self._annotations(node):
                if b"\n" not in self._source[start:end]:
                    yield start, end, instead

    def _annotations(self, node: ast.AST) -> Iterator[tuple[int, int, bytes]]:
        source = self._source
        if isinstance(node, ast.AnnAssign) and node.value:
            yield self._end(node.target), source.index(b"=", self._end(node.annotation)), b" "
        elif isinstance(node, ast.FunctionDef):
            for one in (*node.args.args, node.args.vararg, *node.args.kwonlyargs, node.args.kwarg):
                if one:
                    yield self._start(one) + len(one.arg), self._end(one), b""
            if node.returns:
                closing = source.rindex(b")", 0, source.rindex(b"->", 0, self._start(node.returns)))
                yield closing + 1, source.index(b":", self._end(node.returns)), b""

    def _start(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._line_starts[node.lineno] + node.col_offset

    def _end(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._line_starts[node.end_lineno or 0] + (node.end_col_offset or 0)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for block in ("body", "orelse", "handlers", "finalbody"):
        for child in getattr(node, block, ()):
            yield from _statements(child)


def _is_for_types(node: ast.stmt) -> bool:
    return (
        isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse
    )
