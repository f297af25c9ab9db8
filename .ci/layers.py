"""Checks that imports point one way: between crates, between modules, and down the core's layers.

A module imports what its paths name, through any re-exports. Comments and tests do not count, and
a module may use what the modules around it define.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# By folder. A crate depends only on earlier tiers, and one that is not listed comes last.
TIERS = [["search-core", "support"], ["beam", "ricochet", "robozzle", "sokoban"], ["puzzles"]]
CORE_LAYERS = ["problem", "run", "store", "drivers", "front"]

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.S
)
TEST_ITEM = re.compile(r"#\[cfg\((?:all\()?test\b.*?\][^;{]*[;{]", re.S)
USE = re.compile(r"\buse\s+([^;]+);")

Name = tuple[str, ...]


def without_tests(code: str) -> str:
    while item := TEST_ITEM.search(code):
        end, depth = item.end(), item[0].count("{")
        while depth:
            depth += {"{": 1, "}": -1}.get(code[end], 0)
            end += 1
        code = code[: item.start()] + code[end:]
    return code


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that a `use` binds, with its path."""
    groups: list[Name] = [()]
    path: Name = ()
    alias = ""
    for token in [*re.findall(r"\bas\s+\w+|\w+|[{},*]", tree), ","]:
        if token == "{":
            groups.append(groups[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                whole = groups[-1] + (() if path == ("self",) else path)
                yield alias or whole[-1], whole
            path, alias = (), ""
            if token == "}":
                groups.pop()
        elif len(words := token.split()) == 2:
            alias = words[1]
        else:
            path += (token,)


@dataclass
class Module:
    uses: list[tuple[str, Name]]
    # Those written out in its code, beside the ones that it uses.
    paths: list[Name]
    words: set[str]
    is_folder: bool


class Crate:
    def __init__(self, root: Path) -> None:
        self.modules: dict[Name, Module] = {}
        self.read((), root)

    def read(self, name: Name, file: Path) -> None:
        code = without_tests(NOT_CODE.sub(" ", file.read_text(encoding="utf-8")))
        folder = file.parent if not name or file.stem == "mod" else file.with_suffix("")
        uses = [leaf for tree in USE.findall(code) for leaf in leaves(tree)]
        paths = [
            tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", USE.sub("", code))
        ]
        self.modules[name] = Module(uses, paths, set(re.findall(r"\w+", code)), folder.is_dir())
        for child in re.findall(r"\bmod (\w+);", code):
            flat = folder / f"{child}.rs"
            self.read((*name, child), flat if flat.exists() else folder / child / "mod.rs")

    def follow(self, at: Name, path: Name, seen: tuple[Name, ...] = ()) -> Iterator[Name]:
        """The modules that `path`, written in module `at`, leads through."""
        for index, word in enumerate(path):
            if word in ("crate", "super", "self"):
                at = {"crate": (), "super": at[:-1], "self": at}[word]
            elif (*at, word) in self.modules:
                at = (*at, word)
            else:
                yield at
                for bound, target in self.modules[at].uses if (*at, word) not in seen else []:
                    rest, trail = path[index + 1 :], (*seen, (*at, word))
                    if bound == word:
                        yield from self.follow(at, target + rest, trail)
                    elif bound == "*":
                        found = self.follow(at, (*target[:-1], word, *rest), trail)
                        yield from (it for it in found if word in self.modules[it].words)
                return
        yield at

    def imports(self) -> dict[tuple[Name, Name], str]:
        """Each pair of siblings of which the first imports the second, with an example."""
        edges: dict[tuple[Name, Name], str] = {}
        for name, module in self.modules.items():
            for path in [path for _, path in module.uses] + module.paths:
                for target in self.follow(name, path):
                    forks = (
                        n for n, (a, b) in enumerate(zip(name, target, strict=False)) if a != b
                    )
                    if (fork := next(forks, None)) is not None:
                        example = f"{'::'.join(name)} uses {'::'.join(path)}"
                        edges.setdefault((name[: fork + 1], target[: fork + 1]), example)
        return edges


def check_circles(crate: Crate) -> Iterator[str]:
    edges = crate.imports()
    while True:
        sorter: TopologicalSorter[Name] = TopologicalSorter()
        for user, used in edges:
            sorter.add(used, user)
        try:
            return sorter.prepare()
        except CycleError as circle:
            yield "a circle: " + "; ".join(edges.pop(edge) for edge in pairwise(circle.args[1]))


def check_core(core: Crate) -> Iterator[str]:
    """An engine is a folder in `drivers`. The files beside them are for all."""
    ranks: dict[Name, int] = {(layer,): rank for rank, layer in enumerate(CORE_LAYERS)}
    for name in core.modules:
        if len(name) == 1 and name not in ranks:
            yield f"{name[0]} is in none of the layers"
    for (user, used), example in core.imports().items():
        if user in ranks and ranks.get(used, 0) > ranks[user]:
            yield f"a later layer is imported: {example}"
        elif used[:-1] == ("drivers",) and all(core.modules[it].is_folder for it in (user, used)):
            yield f"one engine imports another: {example}"


def check_workspace(folder: Path) -> Iterator[str]:
    def tier(path: Path) -> int:
        return next((rank for rank, names in enumerate(TIERS) if path.name in names), len(TIERS))

    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    for package in json.loads(subprocess.check_output(command, cwd=folder))["packages"]:
        home, faults = Path(package["manifest_path"]).parent, []
        for dependency in package["dependencies"]:
            if "path" in dependency and tier(Path(dependency["path"])) >= tier(home):
                faults.append(f"must not depend on {dependency['name']}")
        for root in filter(Path.exists, [home / "src/lib.rs", home / "src/main.rs"]):
            crate = Crate(root)
            faults += check_circles(crate)
            if package["name"] == "statewise-core":
                faults += check_core(crate)
        yield from (f"{package['name']}: {fault}" for fault in faults)


if __name__ == "__main__":
    workspaces = [ROOT, ROOT / "python", ROOT / "web"]
    sys.exit("\n".join(fault for it in workspaces for fault in check_workspace(it)) or 0)
