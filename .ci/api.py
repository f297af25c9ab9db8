"""Prints a crate's public API, from its rustdoc pages: api.py target/doc/CRATE."""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.S)
HEADER = re.compile(r'<h([34]) class="code-header">(.*?)</h\1>', re.S)
CORE = "statewise_core"
# Auto traits that programs hardly name, and that come and go with the compiler.
UNLISTED = re.compile(r"\b(Freeze|Unpin|UnwindSafe|RefUnwindSafe|StructuralPartialEq) for ")


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>|<a [^>]*tooltip.*?</a>", "", markup, flags=re.S)
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</?div", r" \g<0>", markup)))
    text = re.sub(r"// (Required|Provided) methods?", "", text)
    return " ".join(text.split()).replace("( ", "(").replace(", )", ")")


def listing(page: Path) -> Iterator[str]:
    markup = page.read_text(encoding="utf-8").partition('<h2 id="blanket-implementations"')[0]
    declaration = DECLARATION.search(markup)
    if declaration is None:
        return
    kind, _, name = page.stem.partition(".")
    if page.parent.name != CORE and kind != "fn" and (page.parents[1] / CORE / page.name).exists():
        yield f"pub use {CORE}::{name};"
        return
    yield plain(declaration[1])
    for level, header in HEADER.findall(markup):
        line = plain(header)
        if line.startswith("impl") and not UNLISTED.search(line):
            yield f"  {line}"
        elif level == "4" and line.startswith(("pub ", "type ")):
            yield f"    {line}"


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.*.html")):
        sys.stdout.writelines(f"{line}\n" for line in listing(path))
