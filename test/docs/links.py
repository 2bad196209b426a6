# RUN: %python %s %root | FileCheck %s
"""Every link in the manual leads to a file and a heading, and the README lists every page."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


problems = []
for page in pages:
    for name, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            problems.append(f"{page.name} links to {name}#{anchor}")
readme = pages[0].read_text()
problems += [f"README.md lacks {page.name}" for page in pages[1:] if page.name not in readme]

# CHECK: problems: []
print("problems:", problems)
