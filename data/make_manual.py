"""Turns the Markdown manual into the pages that Help opens: make_manual.py DOCS OUTPUT DEPFILE."""

import re
import shutil
import sys
from pathlib import Path

import markdown  # type: ignore[import-untyped]

PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title} &ndash; Seedcut</title>
<style>
:root {{ color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }}
body {{ max-width: 50rem; margin: 1rem auto; padding: 0 1rem; }}
nav a {{ display: inline-block; margin-right: 1em; }}
img {{ max-width: 100%; }}
pre, table {{ display: block; overflow-x: auto; border-collapse: collapse; }}
th, td {{ padding: 0.3em 0.6em; border-bottom: 1px solid #8885; text-align: left; }}
</style>
<nav>{links}</nav>
{body}
</html>
"""


def main(docs: Path, output: Path, depfile: Path) -> None:
    sources = sorted(docs.glob("*.md"), key=lambda path: (path.stem != "using", path.stem))
    texts = {path.stem: path.read_text("utf-8") for path in sources}
    titles = {name: text.partition("\n")[0].lstrip("# ") for name, text in texts.items()}
    links = "\n".join(f'<a href="{name}.html">{title}</a>' for name, title in titles.items())

    shutil.rmtree(output, ignore_errors=True)
    shutil.copytree(docs / "pictures", output / "pictures")
    for name, text in texts.items():
        body = markdown.markdown(text, extensions=["fenced_code", "tables", "toc"])
        body = re.sub(r'(href="[\w-]+)\.md', r"\1.html", body)
        page = PAGE.format(title=titles[name], links=links, body=body)
        (output / f"{name}.html").write_text(page, "utf-8")

    inputs = (str(path).replace(" ", "\\ ") for path in [docs, *docs.rglob("*")])
    depfile.write_text(f"{output}: {' '.join(inputs)}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
