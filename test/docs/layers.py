# RUN: %python %s %root
"""No two folders of the library use each other, directly or through others."""

import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

root = Path(sys.argv[1])
uses = {}
for source in [*root.glob("lib/**/*.h"), *root.glob("lib/**/*.cpp")]:
    folder = source.parent.relative_to(root / "lib")
    for header in re.findall(r'#include "(?:tosa-opt/)?(\S+)\.h"', source.read_text()):
        # A public header is named after its folder, or lies in one of that name.
        used = Path(header) if (root / "lib" / header).is_dir() else Path(header).parent
        declares_own_library = header == used.as_posix() and used in folder.parents
        if used != folder and not declares_own_library:
            uses.setdefault(folder, set()).add(used)
assert len(uses) > 20
TopologicalSorter(uses).prepare()
