"""Keeps docs/embedding.md true."""

import re

from example import EXAMPLE, ROOT

PAGE = (ROOT / "docs/embedding.md").read_text()


def without_indents(text):
    return "\n" + "\n".join(line.strip() for line in text.splitlines()) + "\n"


def test_every_snippet_is_whole_lines_of_code_that_the_tests_compile():
    files = [*EXAMPLE.glob("src/*"), *EXAMPLE.glob("shaders/*"), EXAMPLE / "CMakeLists.txt"]
    sources = [without_indents(file.read_text()) for file in [*files, *ROOT.glob("tests/embed/bare_host/*")]]
    snippets = re.findall(r"^```(?:cpp|glsl|cmake)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert snippets
    for snippet in snippets:
        assert any(without_indents(snippet) in source for source in sources), snippet


def test_every_error_is_listed():
    header = (ROOT / "libs/cull/include/cullis/cull/error.hpp").read_text()
    errors = re.findall(r"^    (\w+),$", header, re.MULTILINE)
    assert errors
    assert [error for error in errors if not re.search(rf"`(Error::)?{error}`", PAGE)] == []
