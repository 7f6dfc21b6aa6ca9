"""Keeps docs/embedding.md and docs/library.md true."""

import re

import pytest
from example import BARE_HOST, CAPTURE, EMBED, ROOT

DOCS = ROOT / "docs"


def without_indents(text):
    return "\n" + "\n".join(line.strip() for line in text.splitlines()) + "\n"


@pytest.mark.parametrize(("page", "folders"), [("embedding.md", [EMBED, BARE_HOST]), ("library.md", [CAPTURE])])
def test_every_snippet_is_whole_lines_of_code_that_the_tests_compile(page, folders):
    sources = [without_indents(file.read_text()) for folder in folders for file in folder.rglob("*.*")]
    snippets = re.findall(r"^```(?:cpp|glsl|cmake)\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)
    assert snippets
    for snippet in snippets:
        assert any(without_indents(snippet) in source for source in sources), snippet


def test_every_error_is_listed():
    page = (DOCS / "embedding.md").read_text()
    header = (ROOT / "libs/cull/include/cullis/cull/error.hpp").read_text()
    errors = re.findall(r"^    (\w+),$", header, re.MULTILINE)
    assert errors
    assert [error for error in errors if not re.search(rf"`(Error::)?{error}`", page)] == []
