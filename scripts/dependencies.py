"""Print passalong's dependencies for scripts/install: those that it needs, or those that it can go without.

Usage: python scripts/dependencies.py needed|optional
"""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
optional = tuple(project["tool"]["passalong"]["optional"])
for requirement in project["project"]["dependencies"]:
    if requirement.startswith(optional) == (sys.argv[1] == "optional"):
        print(requirement)
