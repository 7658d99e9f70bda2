"""Finds the Bloom filter class in a file, and speaks the grader's protocol for it.

The arguments are a UTF-8 copy of the file, and the path of the original.
"""

from __future__ import annotations

import ast
import gc
import inspect
import os
import pickle
import re
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The grader supplies the names to look for, in lower case and without underscores.
ADD, QUERY, FACTORY, SAVE, LOAD = (
    os.environ[f"BLOOM_{role}"].split()
    for role in ("ADD", "QUERY", "FACTORY", "SAVE", "LOAD")
)
NO_CLASS = 3  # an exit status
RATE = re.compile(r"^p$|rate|prob|err|fp|eps", re.IGNORECASE)
HASH_COUNT = re.compile(r"^k$|hash|^k_|_k$", re.IGNORECASE)


def find(owner: object, names: list[str]) -> Any:
    """The first of the named methods that the owner has, or None."""
    spelt = {name.replace("_", "").lower(): name for name in dir(owner)}
    methods = (getattr(owner, spelt[name], None) for name in names if name in spelt)
    return next(filter(callable, methods), None)


def run_definitions(source: bytes, path: str) -> types.ModuleType:
    """Runs the file, except for demo code: whatever uses a class with an add method."""
    module = types.ModuleType("submission")
    module.__file__ = path
    sys.modules[module.__name__] = module
    tree = ast.parse(source, path)
    # Each statement is compiled alone, but under the whole file's __future__ import.
    futures = compile(tree, path, "exec", dont_inherit=True).co_flags
    futures &= annotations.compiler_flag
    demo: set[str] = set()
    for statement in tree.body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        uses_demo = any(name.id in demo for name in names)
        defines = isinstance(statement, (ast.ClassDef, ast.FunctionDef))
        if uses_demo and not defines:
            demo.update(name.id for name in names if isinstance(name.ctx, ast.Store))
            continue
        alone = ast.Module([statement], [])
        try:
            code = compile(alone, path, "exec", futures, dont_inherit=True)
            exec(code, vars(module))  # noqa: S102
        except (Exception, SystemExit):
            if defines or isinstance(statement, (ast.Import, ast.ImportFrom)):
                raise
            traceback.print_exc()  # shown only if a check fails
        if isinstance(statement, (ast.ClassDef, ast.FunctionDef)) and (
            uses_demo or find(getattr(module, statement.name), ADD)
        ):
            demo.add(statement.name)
    return module


def maker(cls: type) -> Callable[[int, float], Any] | None:
    """What makes a filter from n and p, in whichever order it takes them."""
    for make in filter(None, [find(cls, FACTORY), cls]):
        try:
            signature = inspect.signature(make)
            first, second = signature.bind(1, 0.5).arguments
        except (TypeError, ValueError):
            continue
        if not HASH_COUNT.search(second):
            step = -1 if RATE.search(first) else 1
            return lambda *size: make(*size[::step])
    return None


def find_class(module: types.ModuleType) -> Callable[[int, float], Any]:
    """The maker of the file's filter. A class called BloomFilter comes first."""
    classes = [cls for cls in vars(module).values() if isinstance(cls, type)]
    classes = [cls for cls in classes if cls.__module__ == module.__name__]
    classes.sort(key=lambda cls: (cls.__name__ != "BloomFilter", -len(cls.__mro__)))
    for cls in classes:
        make = maker(cls)
        if make and find(cls, ADD) and find(cls, QUERY):
            return make
    for cls in classes:
        parts = []
        for name, value in vars(cls).items():
            if inspect.isfunction(value):
                parameters = list(inspect.signature(value).parameters)[1:]
                parts.append(f"{name}({', '.join(parameters)})")
        print(f"{cls.__name__} has {', '.join(parts) or 'no methods'}", file=sys.stderr)
    sys.exit(NO_CLASS)


def with_items(method: Callable[[Any], Any]) -> Callable[[str], Any]:
    """The method, taking text even if it is annotated as taking bytes."""
    hints = getattr(method, "__annotations__", {}).values()
    if bytes in hints or "bytes" in hints:
        return lambda item: method(item.encode())
    return method


def item_methods(bloom: Any) -> list[Callable[[str], Any]]:
    return [with_items(find(bloom, names)) for names in (ADD, QUERY)]


def stats(bloom: Any) -> str:
    method = find(bloom, ["stats"])
    try:
        said = method() if method and not arguments(method) else None
    except NotImplementedError:
        return "skip"
    if isinstance(said, (tuple, list)) and len(said) == 2:
        return f"{said[0]} {said[1]}"
    return "skip"


def arguments(method: Callable[..., Any]) -> int:
    """How many arguments the method needs."""
    parameters = inspect.signature(method).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters)


def save(bloom: Any, path: str) -> bool:
    """False if the class cannot be saved to a path, or as a value."""
    write, read = find(bloom, SAVE), find(bloom, LOAD)
    if not (write and read) or arguments(write) > 1 or arguments(read) != 1:
        return False
    try:
        if arguments(write):
            write(path)
        else:
            Path(path).write_bytes(pickle.dumps(write()))
    except NotImplementedError:
        return False
    except (AttributeError, TypeError) as error:
        if "write" not in str(error):
            raise
        return False  # it wants an open file
    return True


def load(blank: Any, path: str) -> Any:
    """The saved filter, whether the class returns one or fills in the blank one."""
    by_path = arguments(find(blank, SAVE))
    saved = path if by_path else pickle.loads(Path(path).read_bytes())
    loaded = find(blank, LOAD)(saved)
    return loaded if isinstance(loaded, type(blank)) else blank


def memory(bloom: object) -> int:
    """The bytes of all the data that the filter refers to."""
    code = (type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)
    seen, waiting, total = set(), [bloom], 0
    while waiting:
        part = waiting.pop()
        if id(part) not in seen and not isinstance(part, code):
            seen.add(id(part))
            total += sys.getsizeof(part)
            waiting += gc.get_referents(part)
            if isinstance(part, dict):
                waiting += part  # get_referents leaves out keys that are strings
    return total


def main() -> None:
    copy, original = sys.argv[1:]
    sys.argv = [original]
    sys.path.append(os.path.dirname(original))
    # The file's own prints and reads go nowhere.
    lines = open(os.dup(0), encoding="utf-8", newline="\n")  # noqa: SIM115
    out = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    make = find_class(run_definitions(Path(copy).read_bytes(), original))
    _, n, p = next(lines).split()
    bloom = make(int(n), float(p))
    add, query = item_methods(bloom)
    with out:
        out.write("ok\n")
        for count, line in enumerate(lines):
            command, _, rest = line[:-1].partition(" ")
            if command == "add":
                said = add(rest)
                reply = "new" if said is True else "seen" if said is False else "skip"
            elif command == "query":
                reply = "maybe" if query(rest) else "no"
            elif command == "stats":
                reply = stats(bloom)
            elif command == "memory":
                reply = str(memory(bloom))
            elif command != "load" and not save(bloom, rest or "filter"):
                reply = "skip"
            else:
                reply = "ok"
                if command != "save":
                    bloom = load(make(int(n), float(p)), rest or "filter")
                    add, query = item_methods(bloom)
            out.write(reply + "\n")
            if count % 256 == 0:
                out.flush()  # so that the grader can tell slow from stuck


if __name__ == "__main__":
    main()
