"""The manual's links lead somewhere, its examples are accepted, and it leaves out no command or setting."""

import re

import pytest

from harness import ROOT

PAGES = {page: page.read_text() for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
EXAMPLES = [
    pytest.param(example, id=page.stem)
    for page, text in PAGES.items()
    for example in re.findall(r"(?ms)^```yaml\n(.*?)^```", text)
    if not example.startswith("scrape_configs")
]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def accepts_settings(winnow, path):
    """`status` reads them, and then stops at the missing file without connecting to anything."""
    done = winnow.run("status", "--config", path, "--db", "sqlite://absent.db", expect=None)
    print(done.stderr)  # Shown if the test fails.
    return done.returncode == 1 and "there is no database at absent.db" in done.stderr


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_is_accepted(winnow, example):
    winnow.env |= dict.fromkeys(re.findall(r"\$\{(\w+)\}", example), "secret")
    winnow.env["OPS_BOT_URL"] = "https://bot.example/hook"
    (winnow.folder / "my-prompts").mkdir()
    path = winnow.write("example.yaml", example)
    if example.startswith("extends:"):
        winnow.run("check", "-", "--rules", path)
    elif example.startswith("about:"):
        winnow.run("estimate", "-", "--schema", path, stdin='{"title": "a", "content": "b"}')
    else:
        assert accepts_settings(winnow, path)


@pytest.mark.parametrize(
    "wrong",
    [
        "cluster: {certificates: certs, listen: nowhere}",
        "cluster: {certificates: certs}",
        "ai: {endpoints: [{provider: vllm, model: qwen, remote: true}]}",
    ],
)
def test_a_wrong_example_would_be_noticed(winnow, wrong):
    assert not accepts_settings(winnow, winnow.write("example.yaml", wrong))


def test_every_command_is_listed(winnow):
    commands = re.findall(r"(?m)^  ([a-z]+) +[A-Z]", winnow.run("--help").stdout)
    assert len(commands) > 15
    assert [name for name in commands if f"`{name}" not in PAGES[ROOT / "docs/commands.md"]] == []


def test_every_setting_is_described():
    sources = "".join(path.read_text() for path in (ROOT / "infra/config").glob("*settings.cpp"))
    keys = set(
        re.findall(r'(?:\.(?!starts_with|ends_with|find|value_or)\w+\(|\(section, )\s*"([a-z_]+)"', sources)
    )
    words = {
        word
        for name in ("settings", "cluster", "databases")
        for word in re.findall(r"\w+", PAGES[ROOT / f"docs/{name}.md"])
    }
    assert len(keys) > 80
    assert keys - words == set()
