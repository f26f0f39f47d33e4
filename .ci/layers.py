#!/usr/bin/env python3
"""Checks src/ against the table of layers in docs/architecture.md. Run it at the root."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

TABLE = Path("docs/architecture.md")
SOURCES = Path("src")
MOST_MODULES = 16

Layers = dict[str, set[str]]


def read_layers() -> Layers:
    """Gives each folder, in the table's order, the folders that it may include."""
    rows = re.findall(r"^\| `src/(\w+)/` \|.*\|(.*)\|$", TABLE.read_text("utf-8"), re.MULTILINE)
    return {folder: set(re.findall(r"\w+", uses)) for folder, uses in rows}


def folder_of(path: Path) -> str:
    return path.relative_to(SOURCES).parts[0]


def check_table(layers: Layers, files: list[Path]) -> Iterator[str]:
    for folder in sorted(layers.keys() ^ set(map(folder_of, files))):
        yield f"{TABLE}: src/{folder} needs both a row in the table of layers and sources"
    above = {"amplane"}
    for folder, uses in layers.items():
        for used in sorted(uses - above):
            yield f"{TABLE}: {folder} may include {used}, which is not above it in the table"
        above.add(folder)


def check_includes(layers: Layers, files: list[Path]) -> Iterator[str]:
    pattern = re.compile(r'\s*#\s*include\s*(?:"([^/"]+)/|<(\w+)/)')
    for path in files:
        folder = folder_of(path)
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if found := pattern.match(line):
                used = found[1] or found[2]
                is_ours = found[1] or used in layers or used == "amplane"
                if is_ours and used != folder and used not in layers.get(folder, ()):
                    yield f"{path}:{number}: {folder} may not include {used}; see {TABLE}"


def check_sizes(files: list[Path]) -> Iterator[str]:
    modules = defaultdict(set)
    for path in files:
        modules[path.parent].add(path.stem)
    for folder, names in modules.items():
        if len(names) > MOST_MODULES:
            yield f"{folder}: {len(names)} modules are more than {MOST_MODULES}; split the folder"


def typedefs(source: str) -> Iterator[tuple[str, str]]:
    """Gives each name, with its definition as tokens."""
    code = re.sub(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', " ", source, flags=re.DOTALL)
    for start in re.finditer(r"^typedef\b", code, re.MULTILINE):
        tokens, outer, depth = [], "", 0
        for token in re.findall(r"\w+|\S", code[start.end() :]):
            if token == ";" and depth == 0:
                break
            depth += (token in "{[") - (token in "}]")
            tokens.append(token)
            outer += f" {token}" if depth == 0 else ""
        pointer = re.match(r"[^()]*\( \* (\w+) \) \(", outer)
        name = pointer[1] if pointer else re.findall(r"\w+", re.sub(r"\(.*\)", "", outer))[-1]
        yield name, " ".join(tokens)


def check_type_names(files: list[Path]) -> Iterator[str]:
    meanings: dict[str, dict[Path, str]] = defaultdict(dict)
    for path in files:
        for name, definition in typedefs(path.read_text("utf-8")):
            meanings[name][path] = definition
    for name, places in sorted(meanings.items()):
        if len(set(places.values())) > 1:
            yield f"the type {name} has different meanings in {', '.join(map(str, places))}"


def main() -> int:
    layers, files = read_layers(), sorted(SOURCES.rglob("*.[ch]"))
    faults = [
        *check_table(layers, files),
        *check_includes(layers, files),
        *check_sizes(files),
        *check_type_names(files),
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
