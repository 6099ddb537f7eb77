import pytest

from documents import listings, titled_files
from support import ROOT, doclint, findings, write


def places(root, *arguments):
    return [(f["rule"], f["path"], f["line"]) for f in findings(root, "--select", "translation", *arguments)]


def test_a_finding_shows_both_sides(tmp_path):
    write(tmp_path, {"a.md": "# Wait\n\nIt waits\nfor 45 ms.\n", "a.zh.md": "# 等待\n\n等待 30 ms。\n"})
    (finding,) = findings(tmp_path, "--select", "translation")
    assert [(f["path"], f["line"], f["column"]) for f in (finding, *finding["related"])] == [
        ("a.zh.md", 3, 4),
        ("a.md", 4, 5),
    ]


def test_an_untranslated_page_gets_one_finding_however_outdated(tmp_path):
    text = "# Wait\n\nThe job waits for {} ms before it starts.\n\nYou can stop it at any time with `{}`.\n"
    write(tmp_path, {"a.md": text.format(45, "stop") + "\n## More\n", "a.zh.md": text.format(30, "halt")})
    assert places(tmp_path) == [("translation/untranslated", "a.zh.md", 1)]


def test_a_cell_gets_one_finding(tmp_path):
    table = "| {} |\n| - | - |\n| size | {} |\n"
    write(tmp_path, {"a.md": table.format("Name | Value", "64 KB"), "a.zh.md": table.format("名称 | 取值", "64 MB")})
    assert places(tmp_path) == [("translation/number", "a.zh.md", 3)]


def test_a_section_with_many_gaps_gets_one_finding(tmp_path):
    english = "# Keys\n\n" + "".join(f"- Set `key{n}` first\n" for n in range(8))
    write(tmp_path, {"a.md": english, "a.zh.md": "# 键\n\n" + "".join(f"- 首先设置 `key{n}`\n" for n in (0, 2, 4, 6))})
    (finding,) = findings(tmp_path, "--select", "translation")
    assert "this list item and 3 more blocks of this section" in finding["message"]


def test_a_section_that_may_be_retold_gets_a_warning(tmp_path):
    english = "# Setup\n\n```sh\ninit\n```\n\nRun `serve`.\n\n$$x + y$$\n"
    write(tmp_path, {"a.md": english, "a.zh.md": "# 设置\n\n运行 `serve`。\n\n## 端口\n"})
    (finding,) = findings(tmp_path, "--select", "translation")
    assert (finding["severity"], finding["line"], finding["related"][0]["line"]) == ("warning", 3, 5)
    assert "3 blocks have no match, 2 of them English" in finding["message"]


def test_a_page_that_includes_its_source_is_said_to_be_skipped(tmp_path):
    english = "Tool\n====\n\nRun it.\n\nStop it.\n"
    write(tmp_path, {"en/a.rst": english, "zh_CN/a.rst": ".. include:: ../en/a.rst\n"})
    result = doclint(tmp_path, "check", "--select", "translation")
    assert result.exit_code == 0
    assert "only includes another file" in result.output


def test_the_entries_of_a_catalog_are_compared(tmp_path):
    entry = 'msgid "The job waits for 45 ms before it starts."\nmsgstr "任务启动之前会等待 30 ms。"\n'
    write(tmp_path, {"locale/zh_CN/LC_MESSAGES/a.po": entry})
    assert places(tmp_path) == [("translation/number", "locale/zh_CN/LC_MESSAGES/a.po", 2)]


@pytest.mark.parametrize("entry", ['warp = ""', "warp = []", '" " = "线程束"'])
def test_an_empty_glossary_entry_is_refused(tmp_path, entry):
    write(tmp_path, {"doclint.toml": f'[rules."translation/term".glossary]\n{entry}\n', "a.md": "# A\n"})
    result = doclint(tmp_path, "check")
    assert result.exit_code == 2
    assert "is empty on one side" in result.stderr


def test_decomposed_accents_are_no_difference(tmp_path):
    page = "{}[{e}](caf{e}.md) `caf{e}`\n\n```sh\nopen caf{e}\n```\n"
    write(tmp_path, {"a.md": page.format("See ", e="\u00e9"), "a.zh.md": page.format("请参见这里：", e="e\u0301")})
    assert places(tmp_path) == []


def test_the_manual_shows_real_output(tmp_path):
    manual = ROOT / "docs/translations.md"
    (session,) = (block.text for block in listings(manual) if block.name == "console")
    command, *shown = session.split("\n")
    printed = doclint(write(tmp_path, titled_files(manual)), *command.split()[2:]).stdout
    assert printed.splitlines()[: len(shown)] == shown


SENTENCE = "Every job is started by Runner, which also keeps its log."
IN_REPOSITORY = SENTENCE.replace("Runner", "[Runner](https://example.org/team/runner)")
LINKED = "每个任务都由 [Runner]({}) 启动，日志也由它保存。"


@pytest.mark.parametrize(
    ("english", "chinese", "by_default"),
    [
        (SENTENCE, LINKED.format("https://example.org/docs/run"), 0),
        (SENTENCE.replace("Runner", "[Runner](https://example.org/docs/run)"), "每个任务都由 Runner 启动并记录。", 0),
        (SENTENCE.replace("Runner", "[Runner](https://example.org/docs/run)"), "每个任务都会启动，日志也会保存。", 1),
        (SENTENCE, LINKED.format("https://arxiv.org/abs/2401.00001"), 1),
        (IN_REPOSITORY, LINKED.format("https://example.org/team/runner/blob/main/jobs.md"), 0),
        (IN_REPOSITORY, LINKED.format("https://example.org/team/runner-v2/blob/main/jobs.md"), 1),
        (IN_REPOSITORY, LINKED.format("https://example.org/team/runner/issues"), 1),
    ],
)
def test_a_link_that_is_only_a_convenience_needs_strict(tmp_path, english, chinese, by_default):
    write(tmp_path, {"a.md": english, "a.zh.md": chinese})
    assert len(findings(tmp_path, "--select", "translation/link")) == by_default
    assert [found["rule"] for found in findings(tmp_path, "--select", "strict")] == ["translation/link"]


def test_lines_in_another_order_need_strict_and_are_one_finding(tmp_path):
    listing = "```sh\n{}cd app\nmake\nmake test\n{}make install\n```\n".format
    write(tmp_path, {"a.md": listing("export A=1\n", ""), "a.zh.md": listing("", "export A=1\n")})
    assert places(tmp_path) == []
    (finding,) = findings(tmp_path, "--select", "strict")
    assert finding["message"].startswith('The listings have "export A=1" in different places.')


QUEUE = "A queue holds its jobs in memory until a worker is free to take the next one."
EXAMPLE = "例如队列里有 {} 个任务时，最后一个要等前面的任务全部完成之后才会开始。"
QUEUE_IN_CHINESE = "队列把任务保存在内存中，直到有工作进程空闲下来。"


@pytest.mark.parametrize(
    ("chinese", "source", "rule", "by_default"),
    [
        (QUEUE_IN_CHINESE + EXAMPLE.format(250), "en", "translation/number", 0),
        (QUEUE_IN_CHINESE + EXAMPLE.format("`max_jobs`"), "en", "translation/code", 0),
        (QUEUE_IN_CHINESE + EXAMPLE.format(250), "zh", "translation/number", 1),
        ("队列把 250 个任务保存在内存中，直到有工作进程空闲。", "en", "translation/number", 1),
    ],
)
def test_an_example_that_the_translation_adds_needs_strict(tmp_path, chinese, source, rule, by_default):
    write(tmp_path, {"a.md": QUEUE, "a.zh.md": chinese, "doclint.toml": f'translation.source = "{source}"'})
    assert len(findings(tmp_path, "--select", "translation")) == by_default
    assert [found["rule"] for found in findings(tmp_path, "--select", "strict")] == [rule]


def test_bold_text_opposite_a_heading_needs_strict(tmp_path):
    page = "# {}\n\n`run`\n\n{}\n\n5 ms\n".format
    write(tmp_path, {"a.md": page("Tool", "## In short"), "a.zh.md": page("工具", "**简而言之**")})
    assert places(tmp_path) == []
    (finding,) = findings(tmp_path, "--select", "strict")
    assert finding["message"].startswith("This is a heading only in English.")
