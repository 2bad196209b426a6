"""Runs the shell commands of one section of the manual: doc_commands.py PAGE HEADING.

With a third argument, prints the section's blocks in that language instead.
"""

import re
import subprocess
import sys
from pathlib import Path


def find_blocks(page, language="sh"):
    """The text of the code blocks under each heading. The title heads the introduction."""
    sections = re.split(r"(?m)^##? ", Path(page).read_text())
    pattern = re.compile(rf"(?ms)^```{language}\n(.*?)^```")
    blocks = {text.partition("\n")[0]: "".join(pattern.findall(text)) for text in sections}
    return {heading: text for heading, text in blocks.items() if text}


if __name__ == "__main__":
    page, heading, *language = sys.argv[1:]
    text = find_blocks(page, *language)[heading]
    if language:
        print(text, end="")
    else:
        sys.exit(subprocess.run(["bash", "-euxo", "pipefail", "-c", text]).returncode)
