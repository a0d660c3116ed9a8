"""docs.py ROOT run|links|names: run the manual's console blocks here, or check what it names."""

import re
import subprocess
import sys
from pathlib import Path


def output_of(command):
    done = subprocess.run(
        ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    return done.stdout


def wrong_outputs(page, text):
    """In a console block, a line of three dots stands for any lines."""
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for session in re.split(r"(?m)^\$ ", block)[1:]:
            command, *shown = session.splitlines()
            pattern = "".join("(.*\n)*?" if s == "..." else re.escape(s) + "\n" for s in shown)
            if not re.fullmatch(pattern, printed := output_of(command)):
                yield f"`{command}` printed:\n{printed}"


def broken_links(page, text):
    for path, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        if not target.exists():
            yield f"there is no {path}"
        elif anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            plain = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            if anchor not in [heading.replace(" ", "-") for heading in plain]:
                yield f"{path} has no heading {anchor}"


def unknown_names(page, text):
    known = output_of(f"make -s -C '{sys.argv[1]}' help") + "test-programs bench-apu "
    for goal in re.findall(r"(?m)(?:^|`)make ([a-z][a-z0-9-]*)", text):
        if f"{goal} " not in known:
            yield f"there is no target {goal}"
    for command, rest in re.findall(r"\bfpcosim ([a-z]+) ([^|`\n]*)", text.replace("\\\n", "")):
        for option in re.findall(r"--[a-z-]+", rest):
            if f"{option} " not in output_of(f"fpcosim {command} --help"):
                yield f"{command} has no {option}"


def main(root, job):
    find = {"run": wrong_outputs, "links": broken_links, "names": unknown_names}[job]
    patterns = ("*.md", "docs/**/*.md", "testbench/docs/*.md")
    pages = [page for pattern in patterns for page in sorted(root.glob(pattern))]
    faults = [f"{page}: {fault}" for page in pages for fault in find(page, page.read_text())]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
