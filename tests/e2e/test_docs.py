"""The manual's links lead somewhere, its examples are accepted, and it leaves out no command or setting."""

import json
import re
import subprocess

import pytest

from harness import ROOT

PAGES = {page: page.read_text() for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
REFERENCE = PAGES[ROOT / "docs/reference.md"]
EXAMPLES = [
    pytest.param(example, id=page.stem)
    for page, text in PAGES.items()
    for example in re.findall(r"(?ms)^```yaml\n(.*?)^```", text)
    if not example.startswith("scrape_configs")
]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])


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


def test_every_page_that_the_sources_name_exists():
    folders = ("actors", "config", "domain", "examples", "infra", "packaging", "tools")
    search = ["grep", "-rIoh", "--exclude-dir=node_modules", r"\bdocs/[a-z.-]*\.md", *folders]
    named = subprocess.run(search, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    assert {name for name in named if not (ROOT / name).exists()} == set()


def test_the_readme_leads_to_every_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if page.name not in PAGES[ROOT / "README.md"]] == []


@pytest.mark.parametrize("name", ["README", "docs/getting-started"])
def test_a_translation_links_both_ways_and_has_the_same_examples(name):
    english, chinese = ROOT / f"{name}.md", ROOT / f"{name}.zh.md"
    assert f"]({chinese.name})" in PAGES[english]
    assert f"]({english.name})" in PAGES[chinese]

    def examples(page):
        return [re.sub(r" +# .*", "", block) for block in blocks(page, r"\w+")]

    assert examples(chinese) == examples(english) != []


def test_the_readme_shows_what_the_program_prints(winnow):
    posting, job, notice, fields = blocks(ROOT / "README.md", "json")
    winnow.run("clean", winnow.write("posting.json", posting))
    assert json.loads(job).items() <= json.loads(winnow.run("export", "jobs").stdout).items()

    schema = winnow.write("tender.yaml", blocks(ROOT / "README.md", "yaml")[0])
    extracted = winnow.run("extract", winnow.write("notice.json", notice), "--schema", schema)
    assert json.loads(extracted.stdout)["fields"] == json.loads(fields)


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
    assert [name for name in commands if f"`{name}" not in REFERENCE] == []


def test_every_setting_is_described():
    sources = "".join(path.read_text() for path in (ROOT / "infra/config").glob("*settings.cpp"))
    keys = set(
        re.findall(r'(?:\.(?!starts_with|ends_with|find|value_or)\w+\(|\(section, )\s*"([a-z_]+)"', sources)
    )
    assert len(keys) > 80
    assert keys - set(re.findall(r"\w+", REFERENCE)) == set()
