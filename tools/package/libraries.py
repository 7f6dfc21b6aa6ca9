"""Copies the shared libraries that the archive needs, and makes them work wherever it is unpacked."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

# All that the machine itself must have.
GLIBC = re.compile(r"lib(c|dl|m|pthread|rt)\.so\.\d+|ld-linux.*")
LAVAPIPE = "libvulkan_lvp.so"
# NVIDIA's Vulkan driver does not start without these, and headless servers lack them.
FOR_NVIDIA = ["libEGL.so.1", "libX11.so.6", "libXext.so.6"]
# LLVM links libxml2 to merge Windows manifests, and Dear ImGui links SDL for a back end that the viewer does not use.
# With what they bring, ICU above all, they would add 43 MB.
NEVER_CALLED = {"libxml2.so.16", "libSDL2-2.0.so.0"}
# A window's connection passes between GLFW and the driver, so they must share one copy of X's libraries.
X_LIBRARY = re.compile(r"lib(X|xcb).*")


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def binutil(name: str, *arguments: str | Path) -> str:
    return run(run("gcc", f"-print-prog-name={name}").strip(), *arguments)


def needed_by(file: Path) -> list[str]:
    return [name for name in run("patchelf", "--print-needed", file).split() if not GLIBC.fullmatch(name)]


def with_dependencies(names: Iterable[str], folder: Path) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found and name not in NEVER_CALLED:
            waiting += needed_by(folder / name)
        found.add(name)
    return found


def write_traps(library: Path, output: Path) -> None:
    """Writes a library that has the symbols of another, each of which stops the program."""
    symbols = binutil("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    run_on_loading = {"_init", "_fini"}
    source = "".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in symbols if name not in run_on_loading)
    subprocess.run(["gcc", "-shared", "-nostdlib", "-xc", "-", "-o", output], input=source, text=True, check=True)


def relink(file: Path, search_path: str, new_names: dict[str, str]) -> None:
    binutil("strip", "--strip-unneeded", file)
    # Unlike a RUNPATH, the program's RPATH also serves the drivers that it loads.
    options = ["--force-rpath", "--set-rpath", search_path]
    for name in needed_by(file):
        options += ["--replace-needed", name, new_names[name]]
    if file.name in new_names.values():
        options += ["--set-soname", file.name]
    run("patchelf", *options, file)


def write_lavapipe_manifest(toolchain: Path, root: Path, library_name: str) -> None:
    """Writes it where gpu::add_bundled_drivers looks."""
    folder = "share/vulkan/icd.d"
    (original,) = (toolchain / folder).glob("lvp_icd*.json")
    manifest = json.loads(original.read_text())
    manifest["ICD"]["library_path"] = f"../../../lib/{library_name}"
    (root / folder).mkdir(parents=True)
    (root / folder / original.name).write_text(json.dumps(manifest, indent=4))


def bundle_libraries(toolchain: Path, root: Path) -> list[Path]:
    """Fills root/lib for the programs in root/bin. Gives the files of the toolchain that it copied."""
    source, target = toolchain / "lib", root / "lib"
    programs = list((root / "bin").iterdir())
    for_programs = with_dependencies([name for file in programs for name in needed_by(file)] + FOR_NVIDIA, source)
    names = for_programs | with_dependencies([LAVAPIPE], source)

    # A process holds one library of each name. Under their own names, lavapipe's LLVM, libdrm and SPIRV-Tools would
    # displace those that the machine's Mesa drivers were built for.
    private = {name for name in names - for_programs if not X_LIBRARY.fullmatch(name)} | NEVER_CALLED
    new_names = {name: name.replace(".so", "-cullis.so") if name in private else name for name in names}

    target.mkdir()
    for name, new_name in new_names.items():
        write = write_traps if name in NEVER_CALLED else shutil.copyfile
        write(source / name, target / new_name)
        relink(target / new_name, "$ORIGIN", new_names)
    for program in programs:
        relink(program, "$ORIGIN/../lib", new_names)
    write_lavapipe_manifest(toolchain, root, new_names[LAVAPIPE])
    return [source / name for name in names - NEVER_CALLED]


def glibc_needed(root: Path) -> str:
    """The oldest glibc that has every symbol which the archive's programs and libraries use."""
    listing = binutil("readelf", "--version-info", *root.glob("bin/*"), *root.glob("lib/*"))
    minor_versions = re.findall(r"Name: GLIBC_2\.(\d+)", listing)
    return f"2.{max(map(int, minor_versions))}"
