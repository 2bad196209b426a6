# RUN: %python %s %root | FileCheck %s
"""Each command that the manual gives for our tools is in a block that some test runs."""

import re
import sys
from pathlib import Path

from doc_commands import find_blocks

root = Path(sys.argv[1])
tests = [path.read_text() for path in (root / "test").rglob("*.test")]
problems = []
for page in [root / "README.md", *sorted((root / "docs").glob("*.md"))]:
    for heading in find_blocks(page):
        if not any(page.name in test and heading in test for test in tests):
            problems.append(f"no test runs '{heading}' of {page.name}")
    outside = re.sub(r"(?ms)^```.*?^```", "", page.read_text())
    for command in re.findall(r"(?m)^    (tosa-(?:opt|run|translate) .*)", outside):
        problems.append(f"'{command}' in {page.name} is not in an sh block")

# CHECK: problems: []
print("problems:", problems)
