"""Runs the shell commands of one section of the manual: doc_commands.py PAGE HEADING."""

import re
import subprocess
import sys
from pathlib import Path

page, heading = sys.argv[1:]
sections = re.split(r"(?m)^## ", Path(page).read_text())
[section] = [text for text in sections if text.startswith(heading + "\n")]
blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", section)
if not blocks:
    sys.exit(f"{page}: '{heading}' shows no commands")
sys.exit(subprocess.run(["bash", "-euxo", "pipefail", "-c", "".join(blocks)]).returncode)
