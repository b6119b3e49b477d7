"""Checks that dependencies point one way: between layers, between folders and between modules.

Takes the top of the source tree. A module is the files of one stem, such as x.c and x.h, with
x-private.h. It depends on what it includes, and on the modules that define the sc_ names that it
uses, so a shared header of declarations hides no circle. A back end's table of operations, sc_x_cpu
or sc_x_cuda, does not count: the operation picks one at run time.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

LAYERS = ["gpu", "app", "ui"]
BARRED_LIBRARIES = {"gpu": ("gio", "gtk", "gdk", "adwaita"), "app": ("gtk", "gdk", "adwaita")}
SUFFIXES = {".c", ".h", ".cu", ".cuh"}

COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*\"""", re.S)
INCLUDE = re.compile(r'^#\s*include ["<](.+)[">]', re.M)
# In GNU style, only a definition has a function's name at the start of a line.
DEFINITION = re.compile(r"^(?:const \w+ (?!\w+_(?:cpu|cuda) ))?(sc_\w+) [(=]", re.M)
TYPE_DEFINITION = re.compile(r"^G_DEFINE_\w*TYPE\w* \(\w+, (sc_\w+)", re.M)


class Dependency(NamedTuple):
    user: Path
    used: Path
    reason: str


def module_of(path: Path) -> str:
    return str(path.with_suffix("")).removesuffix("-private")


def folder_of(path: Path) -> str:
    """The files at the top of a layer are unrelated, so each stands for itself."""
    return module_of(path) if len(path.parts) == 2 else f"{path.parent}/"


def find_includes(sources: dict[Path, str]) -> Iterator[Dependency]:
    for path, text in sources.items():
        for name in INCLUDE.findall(text):
            for used in sources.keys() & {Path(name), path.parent / name}:
                yield Dependency(path, used, f"{path} includes {used}")


def find_uses(sources: dict[Path, str]) -> Iterator[Dependency]:
    code = {path: COMMENT_OR_STRING.sub("", text) for path, text in sources.items()}
    definers = {
        name: path
        for path, text in code.items()
        if path.suffix in (".c", ".cu")
        for name in DEFINITION.findall(text)
        + [f"{prefix}_get_type" for prefix in TYPE_DEFINITION.findall(text)]
    }
    for path, text in code.items():
        bodies = "\n".join(re.findall(r"^ .*", text, re.M))
        names = set(re.findall(r"\bsc_\w+", bodies))
        names |= {f"sc_{name.lower()}_get_type" for name in re.findall(r"SC_TYPE_(\w+)", bodies)}
        for name in sorted(names & definers.keys()):
            yield Dependency(path, definers[name], f"{path} uses {name} of {definers[name]}")


def find_circles(dependencies: list[Dependency], unit_of: Callable[[Path], str]) -> Iterator[str]:
    reasons: dict[str, dict[str, str]] = defaultdict(dict)
    for user, used, reason in dependencies:
        if unit_of(user) != unit_of(used):
            reasons[unit_of(user)].setdefault(unit_of(used), reason)
    while True:
        try:
            TopologicalSorter(reasons).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
        steps = [f"\n  {reasons[user].pop(used)}" for user, used in pairwise(circle)]
        yield f"A circle: {' -> '.join(circle)}{''.join(steps)}"


def find_faults(sources: dict[Path, str]) -> Iterator[str]:
    dependencies = [*find_includes(sources), *find_uses(sources)]
    for user, used, reason in dependencies:
        if LAYERS.index(used.parts[0]) > LAYERS.index(user.parts[0]):
            yield f"Against ui -> app -> gpu: {reason}"
    for path, text in sources.items():
        for name in INCLUDE.findall(text):
            if re.split(r"[/.]", name)[0] in BARRED_LIBRARIES.get(path.parts[0], ()):
                yield f"Against ui -> app -> gpu: {path} includes {name}"
    yield from find_circles(dependencies, folder_of)
    yield from find_circles(dependencies, module_of)


def main() -> None:
    root = Path(sys.argv[1])
    sources = {
        path.relative_to(root): path.read_text(encoding="utf-8")
        for layer in LAYERS
        for path in sorted((root / layer).rglob("*"))
        if path.suffix in SUFFIXES
    }
    sys.exit("\n".join(find_faults(sources)) or None)


if __name__ == "__main__":
    main()
