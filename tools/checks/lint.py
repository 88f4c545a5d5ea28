"""The program behind tools/lint."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import reference_service
from checks import layers, tidy
from harness import ROOT

LANGUAGES = {".cpp": "c++", ".hpp": "c++", ".java": "java", ".py": "python", ".rs": "rust", ".sh": "shell"}
TYPED = ("tools/", "examples/dataframe/")


def project_files() -> list[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return sorted({file for file in listed.split("\0") if (ROOT / file).is_file()})


def language_of(file: str) -> str:
    path = ROOT / file
    if path.suffix:
        return LANGUAGES.get(path.suffix, "")
    first_line = path.read_bytes().partition(b"\n")[0]
    return "shell" if first_line.startswith(b"#!") and first_line.endswith(b"sh") else ""


def runs_clean(command: list[str], files: list[str]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT, check=False).returncode == 0


def layers_hold(files: list[str]) -> bool:
    found = [violation for file in files for violation in layers.violations(file)]
    for violation in found:
        print(violation)
    return not found


def console_holds(files: list[str]) -> bool:
    """tsc and Biome, on the whole console if any of its files is among them."""
    if not any(file.startswith("tools/console/") for file in files):
        return True
    folder = ROOT / "tools/console"
    lock, installed = folder / "package-lock.json", folder / "node_modules/installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock.read_bytes():
        subprocess.run(["npm", "ci", "--include=dev", "--loglevel=error"], cwd=folder, check=True)
        installed.write_bytes(lock.read_bytes())
    return subprocess.run(["npm", "run", "--silent", "lint"], cwd=folder, check=False).returncode == 0


def java_holds(files: list[str]) -> bool:
    """Checkstyle, and the compiler's warnings."""
    if not files:
        return True
    try:
        with tempfile.TemporaryDirectory() as classes:
            reference_service.compile_into(Path(classes))
    except subprocess.CalledProcessError:
        return False
    return runs_clean(["checkstyle", "-c", str(reference_service.SOURCES / "checkstyle.xml")], files)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/lint")
    parser.add_argument("--quick", action="store_true", help="leave out clang-tidy")
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE", help="files or folders (default: all)")
    arguments = parser.parse_args()
    chosen = [path.resolve() for path in arguments.paths] or [ROOT]
    if absent := [path for path in chosen if not path.exists()]:
        parser.error(f"there is no {os.path.relpath(absent[0])}")

    files = [file for file in project_files() if any((ROOT / file).is_relative_to(path) for path in chosen)]
    cpp, python, shell = ([f for f in files if language_of(f) == name] for name in ("c++", "python", "shell"))
    module = [sys.executable, "-m"]
    results = {
        "clang-format": runs_clean(["clang-format-19", "--dry-run", "--Werror"], cpp),
        "layers": layers_hold(cpp),
        "shellcheck": runs_clean(["shellcheck", "--external-sources"], shell),
        "ruff check": runs_clean([*module, "ruff", "check", "--quiet"], python),
        "ruff format": runs_clean([*module, "ruff", "format", "--diff", "--quiet"], python),
        "mypy": runs_clean(
            [*module, "mypy", "--no-error-summary"], [f for f in python if f.startswith(TYPED)]
        ),
        "java": java_holds([file for file in files if language_of(file) == "java"]),
        "rustfmt": runs_clean(
            ["rustfmt", "--check", "--edition=2021"], [f for f in files if language_of(f) == "rust"]
        ),
        "console": console_holds(files),
        "clang-tidy": arguments.quick or tidy.check(cpp),
    }
    failed = [name for name, passed in results.items() if not passed]
    print(f"==> Lint failed: {', '.join(failed)}" if failed else "==> Lint passed.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
