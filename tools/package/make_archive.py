"""Makes an archive of the program that runs wherever it is unpacked, with nothing installed but glibc."""

import argparse
import platform
import sys
import tempfile
from pathlib import Path

from libraries import bundle_libraries, glibc_needed, run
from licences import MissingLicenceError, gather_licences

PROJECT = Path(__file__).resolve().parents[2]
README = """\
Cullis {version} draws glTF scenes of millions of instances.

    bin/cullis view town
    bin/cullis capture town -o town.png
    bin/cullis --help

It needs Linux with glibc {glibc} or later. It uses a GPU that has a Vulkan 1.3 driver, and otherwise the CPU.
Move this folder as a whole. To put the program on your PATH, make a symbolic link to bin/cullis.

Cullis's licence, and those of all that it bundles, are in share/doc/cullis.
"""


def is_third_party(header: Path, build: Path, toolchain: Path) -> bool:
    if header.is_relative_to(toolchain):
        return header.is_relative_to(toolchain / "include")  # the rest are the compiler's and glibc's
    return not header.is_relative_to(PROJECT) and not header.is_relative_to(build)


def headers_used(build: Path, toolchain: Path, programs: list[str]) -> set[Path]:
    """The libraries' headers that were compiled into the programs. Some libraries are nothing else."""
    objects = [name for name in run("ninja", "-C", build, "-t", "inputs", *programs).split() if name.endswith(".o")]
    lines = run("ninja", "-C", build, "-t", "deps", *objects).splitlines()
    files = {(build / line.strip()).resolve() for line in set(lines) if line.startswith(" ")}
    return {file for file in files if is_third_party(file, build, toolchain)}


def fill(root: Path, build: Path, toolchain: Path, version: str) -> None:
    run("cmake", "--install", build, "--component", "program", "--prefix", root)
    headers = headers_used(build, toolchain, [program.name for program in root.glob("bin/*")])
    libraries = bundle_libraries(toolchain, root)
    gather_licences(toolchain, [*headers, *libraries], root / "share/doc/cullis/bundled")
    (root / "README.txt").write_text(README.format(version=version, glibc=glibc_needed(root)))


def make_archive(build: Path, toolchain: Path, output: Path | None) -> Path:
    version = run(build / "bin/cullis", "--version").split()[-1]
    output = output or build / f"cullis-{version}-linux-{platform.machine()}.tar.xz"
    # Beside the output, so that it can appear whole, by renaming.
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        root, packed = Path(scratch, f"cullis-{version}"), Path(scratch, output.name)
        fill(root, build, toolchain, version)
        impersonal = ["--owner=0", "--group=0", "--numeric-owner", "--mode=go=rX", "--sort=name"]
        run("tar", "--create", "--auto-compress", *impersonal, "--file", packed, "--directory", scratch, root.name)
        return packed.replace(output)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder in which the program was built")
    parser.add_argument("--toolchain", type=Path, required=True, help="the conda environment that built it")
    parser.add_argument("output", type=Path, nargs="?", help="a .tar.xz, .tar.gz or .tar file")
    arguments = parser.parse_args()
    if arguments.output and not arguments.output.name.endswith((".tar.xz", ".tar.gz", ".tar")):
        parser.error("the archive's name must end in .tar.xz, .tar.gz or .tar")
    if arguments.output and not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    try:
        print(make_archive(arguments.build.resolve(), arguments.toolchain.resolve(), arguments.output))
    except MissingLicenceError as error:
        sys.exit(f"package: {error}")


if __name__ == "__main__":
    main()
