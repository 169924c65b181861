"""One name means one thing."""

import ast
from collections import defaultdict

from referee import ROOT


def test_no_public_class_name_in_the_solver_has_two_meanings():
    homes = defaultdict(list)
    for file in sorted((ROOT / "solver").rglob("*.py")):
        for node in ast.parse(file.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(file.relative_to(ROOT)))
    assert "Position" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
