"""The shared news rules as a program in VRL, Vector's language, and the build of vrl/, which runs it."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from bench.frame import installed
from bench.peers import news_rules as rules

CRATE = Path(__file__).with_name("vrl")


def build(folder: Path) -> None:
    """Clippy lints the runner here, since it needs the dependencies compiled."""
    if not shutil.which("cargo"):
        raise RuntimeError(
            "the VRL peer is built with cargo, which is not on PATH: install Rust 1.95 or later"
        )
    clippy = shutil.which("clippy-driver")
    settings = {"RUSTC_WORKSPACE_WRAPPER": clippy} if clippy else {}
    with tempfile.TemporaryDirectory() as copy:  # It takes cargo's intermediate files with it.
        shutil.copytree(CRATE, copy, dirs_exist_ok=True)
        command: list[str | Path] = ["cargo", "install", "--quiet", "--locked", "--path", copy]
        subprocess.run([*command, "--root", folder], env=os.environ | settings, check=True)


def runner() -> Path:
    sources = (CRATE / name for name in ("Cargo.toml", "Cargo.lock", "main.rs"))
    recipe = "".join(path.read_text(encoding="utf-8") for path in sources)
    return installed("vrl", recipe, build) / "bin/run-vrl"


def regex(pattern: str) -> str:
    """A literal, which is compiled with the program."""
    return "r'" + pattern.replace("'", r"\x27") + "'"


def holds(name: str, words: list[str], patterns: list[str]) -> str:
    return " || ".join(f"match({name}, {regex(each)})" for each in [*rules.word_groups(words), *patterns])


def time_in(text: str, *forms: str) -> str:
    return " ?? ".join([*(f'parse_timestamp({text}, "{form}")' for form in forms), "null"])


def program(fields: list[dict[str, Any]], boilerplate: list[str], searches: list[dict[str, Any]]) -> str:
    """A field is read into the variable of its name, where null is the empty string."""
    required = [field["name"] for field in fields if not field.get("nullable", True)]
    found = {
        "required": " || ".join(f"match({name}, {regex(rules.EMPTY)})" for name in required),
        "field-length": " || ".join(
            f"strlen({field['name']}) > {field['length']}" for field in fields if "length" in field
        ),
        "title-spacing": "title != old_title",
        "body-boilerplate": "bare_size != old_size",
        "body-repeated-breaks": "length(content) != bare_size",
        "time-format": "publish_time != old_time",
        "time-unreadable": f"published == null && !match(old_time, {regex(rules.EMPTY)})",
        "published-after-gathered": "(published > gathered) ?? false",
    } | {
        rule["id"]: holds(rule["fields"][0], rule.get("keywords", []), rule.get("patterns", []))
        for rule in searches
    }
    verdicts = dict.fromkeys(rules.FIXES, "fixed") | dict.fromkeys(rules.QUARANTINES, "quarantined")

    def judge(rule: str) -> str:
        verdict = f'; .verdict = "{verdicts[rule]}"' if rule in verdicts else ""
        return f'if ({found[rule]}) {{ findings = push(findings, "{rule}"){verdict} }}'

    reads = "\n".join(f"{field['name']} = to_string!(.{field['name']})" for field in fields)
    nulls = "\n".join(f".{f['name']} = .{f['name']}" for f in fields if f["name"] not in required)
    # Quarantines come last, so that their verdict stands.
    judgements = "\n".join(map(judge, sorted(found, key=lambda rule: rule in rules.QUARANTINES)))
    return f"""
        {reads}
        {nulls}

        old_title = title
        if match(title, {regex(f"{rules.INVISIBLE}|{rules.ODD_GAP}")}) {{
            title = replace(replace(title, {regex(rules.INVISIBLE)}, ""), {regex(rules.ODD_GAP)}, " ")
            .title = title
        }}

        old_size = length(content)
        if {holds("content", boilerplate, [])} {{
            content = replace(content, {regex(rules.boilerplate_pattern(boilerplate))}, "$1")
            .content = content
        }}
        bare_size = length(content)
        if match(content, {regex(rules.REPEATED_BREAKS)}) {{
            content = replace(content, {regex(rules.REPEATED_BREAKS)}, "$1")
            .content = content
        }}

        old_time = publish_time
        stamp = parse_regex(publish_time, {regex(f"(?P<stamp>{rules.STAMP})")}).stamp ?? ""
        stamp = to_string(stamp)
        published = if contains(stamp, "/") {{
            month_first = {time_in("stamp", rules.MONTH_FIRST)}
            day_first = {time_in("stamp", rules.DAY_FIRST)}
            if month_first == null {{
                day_first
            }} else if day_first == null || day_first == month_first {{
                month_first
            }}
        }} else {{
            # A date alone is no timestamp to VRL.
            if !contains(stamp, " ") {{ stamp = stamp + " 00:00" }}
            {time_in("stamp", *(form for form in rules.FORMATS if "%H" in form))}
        }}
        if ((published < t'{rules.LAST_YEAR + 1}-01-01T00:00:00Z') ?? false) {{
            publish_time = format_timestamp!(published, "{rules.STANDARD}")
            .publish_time = publish_time
        }} else {{
            published = null
        }}
        gathered = {time_in("gather_time", rules.STANDARD)}

        findings = []
        .verdict = "pass"
        {judgements}
        .findings = join!(findings, ",")
    """


def command(folder: Path) -> list[str | Path]:
    """Writes the program for the folder's rules.json. An input and an output complete the command."""
    text = program(**json.loads((folder / "rules.json").read_text(encoding="utf-8")))
    (folder / "rules.vrl").write_text(text, encoding="utf-8")
    return [runner(), folder / "rules.vrl"]
