"""Gathers the licences of the toolchain's files from the metadata of the conda packages that hold them."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


class MissingLicenceError(Exception):
    pass


@dataclass
class Package:
    name: str
    version: str
    licence: str
    files: set[Path]
    # In the installer's cache. Most packages keep their licences there, and do not install them.
    info: Path

    def texts(self) -> dict[Path, Path]:
        """Each licence file, by the name that it gets in the archive."""
        folder = self.info / "licenses"
        cached = {file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
        return cached or {Path(file.name): file for file in self.files if "/share/licenses/" in str(file)}

    def home(self) -> str:
        return str(json.loads((self.info / "about.json").read_text()).get("home", ""))


def read_package(toolchain: Path, record: Path) -> Package:
    fields = json.loads(record.read_text())
    files = {toolchain / file for file in fields["files"]}
    info = Path(fields["extracted_package_dir"]) / "info"
    return Package(fields["name"], fields["version"], fields.get("license") or "see its folder", files, info)


def owners(files: Iterable[Path], packages: list[Package]) -> list[Package]:
    wanted = set(files)
    if orphans := wanted.difference(*(package.files for package in packages)):
        raise MissingLicenceError(f"no package holds {min(orphans)}, so its licence is unknown")
    return [package for package in packages if not wanted.isdisjoint(package.files)]


def texts_of(package: Package, packages: list[Package]) -> dict[Path, Path]:
    if not package.info.is_dir():
        raise MissingLicenceError(f"{package.name}'s licence has left the cache; delete .toolchain to fetch it again")
    texts = package.texts()
    if not texts:
        raise MissingLicenceError(f"{package.name} has no licence file")
    if "GCC-exception" in package.licence:
        # GCC's packages hold only their exception to the GPL. The linker's holds the GPL itself.
        (linker,) = (other for other in packages if other.name.startswith("ld_impl_"))
        texts[Path("COPYING3")] = texts_of(linker, packages)[Path("COPYING3")]
    return texts


def gather_licences(toolchain: Path, files: Iterable[Path], folder: Path) -> None:
    """Gives each package that holds any of the files a folder of its licences, and a line in an index."""
    packages = [read_package(toolchain, record) for record in sorted(toolchain.glob("conda-meta/*.json"))]
    index = ["These packages are conda-forge's builds, stripped and relinked. Their sources are at their homes.\n"]
    for package in owners(files, packages):
        for name, text in texts_of(package, packages).items():
            copy = folder / package.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
        index.append(f"{package.name:24} {package.version:10} {package.licence:36} {package.home()}")
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n")
