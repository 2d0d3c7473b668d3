"""Imports point one way, as docs/architecture.md lays out."""

import ast
import re

from tests.support import ROOT


def imports():
    for path in (ROOT / "signcaption").glob("*/**/*.py"):
        package = path.relative_to(ROOT).parts[1]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield path, package, node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from ((path, package, alias.name.split(".")) for alias in node.names)


def test_a_package_imports_only_from_the_rows_below_it():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Packages")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?`) \|", table, re.MULTILINE)
    depth = {name: index for index, row in enumerate(rows) for name in re.findall(r"`(\w+)`", row)}
    for path, package, (root, *inside) in imports():
        if (
            root == "signcaption"
            and inside
            and inside[0] != package
            and (package, inside[0]) != ("bench", "cli")
        ):
            assert depth.get(inside[0], len(rows)) > depth[package], f"{path} imports {inside[0]}"


def test_the_heavy_libraries_stay_in_their_packages():
    homes = {"mediapipe": "tracking", "tensorflow": "training", "keras": "training"}
    found = {(module[0], package) for _, package, module in imports() if module[0] in homes}
    assert found == set(homes.items())
