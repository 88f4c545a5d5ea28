"""What the peers need to run the shared part of the default news rules.

A peer is given a JSON file of the rules' fields and words, an input and an output. It writes the
repaired record with `verdict`, and with `findings` as rule ids between commas.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The syntax is common to RE2 and Rust's regex.
BLANK = r"\t\x0B\x0C\r \x{85}\x{A0}\x{1680}\x{2000}-\x{200B}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}"
EMPTY = rf"^[\n{BLANK}]*$"
INVISIBLE = rf"^[\n{BLANK}]+|[\n{BLANK}]+$|[\x00-\x08\x0E-\x1F\x7F\x{{200B}}\x{{FEFF}}]"
ODD_GAP = rf"[\n{BLANK}]{{2,}}|[\t-\r\x{{85}}\x{{A0}}\x{{2000}}-\x{{200A}}]"
REPEATED_BREAKS = rf"(\n[{BLANK}]*\n)(?:[{BLANK}]*\n)+"

# Only the forms that the benchmark's records have.
STAMP = r"[0-9]+[-/][0-9]+[-/][0-9]+(?: [0-9:]+)?"
LAST_YEAR = 2200
STANDARD = "%Y-%m-%d %H:%M:%S"
FORMATS = ["%y-%m-%d %H:%M", STANDARD, "%Y-%m-%d %H:%M", "%Y-%m-%d"]
MONTH_FIRST, DAY_FIRST = "%m/%d/%Y %H:%M:%S", "%d/%m/%Y %H:%M:%S"

QUARANTINES = ("required", "time-unreadable", "published-after-gathered")
FIXES = ("title-spacing", "body-boilerplate", "body-repeated-breaks", "time-format")


@dataclass(frozen=True)
class Job:
    fields: list[dict[str, Any]]
    boilerplate: list[str]
    searches: list[dict[str, Any]]  # The rules whose check is `contains`.
    source: str
    target: str


def job() -> Job:
    rules, source, target = sys.argv[1:]
    return Job(**json.loads(Path(rules).read_text(encoding="utf-8")), source=source, target=target)


def any_word(words: list[str]) -> str:
    special = {ord(character): f"\\{character}" for character in r"\.+*?()|[]{}^$"}
    return f"(?i:{'|'.join(word.translate(special) for word in words)})"


def word_groups(words: list[str]) -> list[str]:
    """Short lists of words get the SIMD search of Rust's regex, which is three times as fast as one."""
    latin, chinese = ([word for word in words if word.isascii() == wanted] for wanted in (True, False))
    groups = [
        each[at : at + size] for each, size in ((latin, 8), (chinese, 32)) for at in range(0, len(each), size)
    ]
    return [any_word(group) for group in groups]


def boilerplate_pattern(words: list[str]) -> str:
    """To be replaced by its group. For speed it knows only Latin and Chinese letters."""
    word = any_word(words)
    telling = r"\n0-9A-Za-z\x{4E00}-\x{9FFF}“”\x22‘’「」《？?"
    words_to_end = rf"{word}(?:[^{telling}]*{word})*"
    line = rf"^[^{telling}]*{words_to_end}[^{telling}]*(?:\n|\z)"
    after_sentence = rf"(。[”）]?|[！？!?]|[a-z]\.)[^{telling}。！!]*{words_to_end}[^{telling}。.]*$"
    return f"(?m){line}|{after_sentence}"
