"""Runs the manual's snippets and follows its links, on the build of `cargo test --workspace`.

A page's `sh` and `console` blocks run in order, in a folder of their own. A `console` block must
print what it shows, but for times and node counts, which threads vary. Commands on a corpus get
only one of its puzzles.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
SAMPLE_FOLDERS = ["beam", "ricochet", "robozzle", "sokoban"]
SCRIPTS = ["run", "tools", "release"]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)
TOOL = re.compile(r"^(cargo (?!run --release)|pip |npm ).*?(?=\s+#|$)", re.M)
EFFORT = re.compile(r"\[\d+\.\d+ s(, [\d,]+ nodes?)?\]")
SHIMS = {
    "statewise": 'exec "$STATEWISE" "$@" $SHORTEN',
    "cargo": 'shift 3; exec "$STATEWISE" "$@"',
}


def libraries() -> Iterator[str]:
    """The arguments with which rustdoc finds the crates."""
    command = ["cargo", "test", "--workspace", "--no-run", "--quiet", "--message-format=json"]
    for line in subprocess.check_output(command, cwd=ROOT).splitlines():
        message = json.loads(line)
        for file in message.get("filenames", []):
            if Path(file).match("libstatewise_*.rlib"):
                yield from ["--extern", f"{message['target']['name']}={file}"]
                yield from ["-L", str(Path(file).parent)]


def check_tool(command: str) -> Iterator[str]:
    """Building, installing and testing are CI's own steps. It only compiles the benchmarks."""
    if bench := re.match(r"cargo bench --bench (\w+)", command):
        if not any(ROOT.glob(f"benches/{bench[1]}*")):
            yield f"no such benchmark: {command}"
    elif not any(command in (ROOT / ".ci" / name).read_text() for name in SCRIPTS):
        yield f"not a step of any script in .ci: {command}"


def shell(script: str, folder: Path) -> subprocess.CompletedProcess[str]:
    shorten = ""
    if "STATEWISE_DATA" in script:
        # One puzzle, with time for a debug build on a busy machine to solve it.
        script, shorten = re.sub(r"--time [\d.]+", "--time 120", script), "--only 3"
    path = f"{folder}/bin:{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-ec", f"exec 2>&1\n{script}"],
        cwd=folder,
        env={**os.environ, "PATH": path, "HOME": str(folder), "SHORTEN": shorten},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
    )


def check_script(script: str, folder: Path) -> Iterator[str]:
    for tool in TOOL.finditer(script):
        yield from check_tool(tool[0])
    result = shell(TOOL.sub("", script), folder)
    if result.returncode != 0:
        yield f"status {result.returncode} from\n{script}{result.stdout}"


def check_session(session: str, folder: Path) -> Iterator[str]:
    for exchange in re.split(r"^\$ ", session, flags=re.M)[1:]:
        command, _, shown = exchange.partition("\n")
        pattern = re.escape(EFFORT.sub("[]", shown)).replace(re.escape("...\n"), ".*")
        printed = shell(command, folder).stdout
        if not re.fullmatch(pattern, EFFORT.sub("[]", printed), re.S):
            yield f"{command} printed\n{printed}"


def prepare(folder: Path) -> None:
    (folder / "bin").mkdir()
    for name, line in SHIMS.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / "bin" / name).chmod(0o755)
    for name in SAMPLE_FOLDERS:
        (folder / name).symlink_to(ROOT / name)


def check_snippets(page: Path, externs: list[str]) -> Iterator[str]:
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as name:
        prepare(Path(name))
        for language, text in blocks:
            if language == "sh":
                yield from check_script(text, Path(name))
            elif language == "console":
                yield from check_session(text, Path(name))
    if any(language == "rust" for language, _ in blocks):
        command = ["rustdoc", "--edition=2024", "--test", str(page), *externs]
        if subprocess.run(command).returncode != 0:
            yield "a Rust snippet fails"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path) -> Iterator[str]:
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"dead link: {link}"


def main() -> int:
    externs, status = list(libraries()), 0
    for page in sorted(PAGES):
        for fault in [*check_links(page), *check_snippets(page, externs)]:
            print(f"{page.relative_to(ROOT)}: {fault}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
