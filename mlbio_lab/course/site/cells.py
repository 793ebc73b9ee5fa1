"""Run only those of a lesson's cells that matter."""

import ast
import symtable
from collections.abc import Collection, Mapping
from typing import Any


def needed(code: Mapping[int, str], wanted: Collection[int]) -> list[int]:
    """The numbers of the wanted cells, and of the earlier ones that make the names they use."""
    names: set[str] = set()
    kept = []
    for number in sorted(code, reverse=True):
        table = symtable.symtable(code[number], "<cell>", "exec")
        made = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        if number in wanted or made & names:
            kept.append(number)
            names |= _globals_read(table)
    return kept[::-1]


def run(code: str, names: dict[str, Any]) -> Any:
    """As Jupyter runs a cell: its value is that of the last line. Nothing is drawn."""
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(code, names)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    read = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return read.union(*map(_globals_read, table.get_children()))
