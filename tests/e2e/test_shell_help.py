"""The man page and the completion scripts, which are generated from the commands' registrations."""

import re
import subprocess

import pytest


def completed(script, line):
    words = line.split(" ")
    program = f"""{script}
    COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    _winnow winnow "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}" """
    return subprocess.check_output(["bash", "-c", program, "bash", *words], text=True).split()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("winnow mig", ["migrate"]),
        ("winnow dict i", ["import"]),
        ("winnow dict export cat", ["categories"]),
        ("winnow migrate --db x --dr", ["--dry-run"]),
        ("winnow export jobs --format c", ["csv"]),
        ("winnow clean ", []),  # The shell then offers files.
        ("winnow clean --config ", []),
    ],
)
def test_bash_completes_commands_options_and_choices(winnow, line, expected):
    assert completed(winnow.run("completion", "bash").stdout, line) == expected


def test_every_command_and_option_is_in_the_man_page_and_completed(winnow):
    page = winnow.run("manual").stdout.replace("\\-", "-")
    bash, zsh = (winnow.run("completion", shell).stdout for shell in ("bash", "zsh"))
    common, *sections = page.split("\n.SS winnow ")
    described = {section.partition("\n")[0]: section for section in sections}
    pending = [[]]
    while pending:
        path = pending.pop()
        shown = winnow.run(*path, "--help").stdout
        below = re.findall(r"^  ([a-z]\S*)", shown.partition("Subcommands:")[2].partition("\n\n")[0], re.M)
        pending += [[*path, word] for word in below]
        if path and not below:
            name = " ".join(path)
            options = set(re.findall(r"^  (--[\w-]+)", shown.partition("Examples:")[0], re.M))
            assert options == set(re.findall(r"\\fB(--[\w-]+)", common + described[name]))
            assert options | {"--help"} == set(completed(bash, f"winnow {name} --"))
            assert options == set(re.findall(r"(--[\w-]+)\[", zsh.split(f"'{name} '*)")[1].split(" ;;\n")[0]))
        described.pop(" ".join(path), None)
    assert described == {}


def test_a_wrong_or_missing_command_is_answered_with_the_right_ones(winnow):
    assert re.search('no command "clen".* clean ', winnow.run("clen", "x", expect=2).stderr)
    assert re.search("`winnow export` comes one of:.* jobs", winnow.run("export", expect=2).stderr)
    assert 'no command "dict list"' in winnow.run("dict", "list", expect=2).stderr
