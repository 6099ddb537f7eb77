"""Differences that translators usually mean: silent by default, reported by `strict`, each beside one that is not."""

import pytest

from support import findings, write


def counts(root, english, chinese, rule, suffix="md"):
    """How many findings the pair has by default and under `strict`, all of one rule."""
    write(root, {f"a.{suffix}": english, f"a.zh.{suffix}": chinese})
    default = findings(root, "--select", "translation")
    strict = [f for f in findings(root, "--select", "strict") if f["rule"].startswith("translation/")]
    strict = [f for f in strict if f["rule"] != "translation/boundary"]
    assert {f["rule"] for f in default + strict} <= {f"translation/{rule}"}
    return len(default), len(strict)


@pytest.mark.parametrize(
    ("english", "chinese", "by_default"),
    [
        ("let total = sum(rows);", "let n = sum(rows);", 0),
        ("fn area(w: u32) {}\narea(2);", "fn size(w: u32) {}\nsize(2);", 0),
        ("let total = sum(rows);", "let n = sum(cells);", 1),
        ("let total = rows.total;", "let n = rows.n;", 1),
        ("let total = 1;\nshow(total=total);", "let n = 1;\nshow(n=n);", 1),
        ("let total = 1;\nshow(total);", "let n = 1;\nshow(total);", 1),
        ("export const total = 1;", "export const n = 1;", 1),
        ('print("Good morning")', 'print("Good evening")', 0),
        ('println!("sum: {}", n);', 'println!("total: {}", n);', 0),
        ('print("waited 5 s")', 'print("waited 9 s")', 1),
        ('print(f"sum: {a}")', 'print(f"sum: {b}")', 1),
        ("from shop import cart\nc = cart()", "import shop\nc = shop.cart()", 0),
        ("from shop import cart\nc = cart()", "import shop\nc = shop.bag()", 1),
        ("start()\nstop()", "import os\nstart()\nstop()", 0),
        ("start(os.sep)\nstop()", "import os\nstart(os.sep)\nstop()", 1),
        ("seen, left = [], []\nstart()\nstop()", "start()\nstop()", 0),
        ("seen = []\nstart(seen)\nstop()", "start(seen)\nstop()", 1),
        ("let __ total = 0;", "let mut total = 0;", 0),
        ("let __ total = 0;", "let mut total = 1;", 1),
        ("cd app; make", "cd app make", 1),
        ("import ui from 'ui'\nui.show()", "import ui from 'ui'\nimport zh from 'ui/zh_CN'\nui.show({ zh })", 0),
        ("import zh from 'ui/zh_CN'\nui.show(zh)", "import zh from 'ui/zh_CN'\nui.hide(zh)", 1),
    ],
)
def test_a_listing_in_another_style(tmp_path, english, chinese, by_default):
    assert counts(tmp_path, f"```\n{english}\n```\n", f"```\n{chinese}\n```\n", "code") == (by_default, 1)
    assert [found["rule"] for found in findings(tmp_path, "--select", "strict")] == ["translation/code"]


def test_a_line_in_another_listing(tmp_path):
    page = "```sh\n{}make all\nmake test\n```\n\n{}\n\n```sh\n{}make lint\nmake docs\n```\n".format
    assert counts(tmp_path, page("cd app\n", "Or:", ""), page("", "或者：", "cd app\n"), "code") == (0, 2)


LOG_IN = "Then connect to the server in the usual way, after you have put your own secret in the `api_token` argument:"


@pytest.mark.parametrize(("call", "by_default"), [("connect(api_token=secret)", 0), ("connect()", 1)])
def test_code_that_a_sentence_leaves_to_its_listing(tmp_path, call, by_default):
    page = f"{{}}\n\n```python\n{call}\n```\n".format
    assert counts(tmp_path, page(LOG_IN), page("然后连接："), "code") == (by_default, 1)


@pytest.mark.parametrize(("before", "by_default"), [("`Clone`, `clone`", 0), ("`Clone`", 1)])
def test_a_trait_for_its_method(tmp_path, before, by_default):
    pages = f"{before}\n\nUse `Clone` to copy it.\n", f"{before}\n\n用 `clone` 复制它。\n"
    assert counts(tmp_path, *pages, "code") == (by_default, 1)


@pytest.mark.parametrize(("bits", "by_default"), [(16, 0), (32, 1)])
def test_a_number_that_the_translation_repeats(tmp_path, bits, by_default):
    english = "Weights are stored in 16 bit.\n\nThese cards can run such a model:\n"
    chinese = f"权重以 16 bit 存储。\n\n以下显卡可以运行 {bits} bit 模型：\n"
    assert counts(tmp_path, english, chinese, "number") == (by_default, 1)


ESSAY = (
    "A pool keeps its workers alive between jobs, so that none of them has to load the program again. Picture a pool "
    "of {} and a burst of jobs that is a little larger than that. Most of the jobs start at once, and the rest wait "
    "their turn, which is still far quicker than starting a process for each of them.\n"
)


@pytest.mark.parametrize(("size", "by_default"), [("12", 0), ("12 GB", 1), ("1200", 1)])
def test_a_count_that_a_summary_drops(tmp_path, size, by_default):
    summary = "进程池会复用工作进程，因此任务启动更快。\n"
    assert counts(tmp_path, ESSAY.format(size), summary, "number") == (by_default, 1)


@pytest.mark.parametrize(("target", "by_default"), [("cards.md", 0), ("other.md", 1)])
def test_a_link_that_the_translation_has_elsewhere(tmp_path, target, by_default):
    page = "[{}]({})\n\n```\n{}```\n\n{}\n".format
    far = "step()\n" * 100
    english = page("List", target, far, "Before you order one, look for your card in [the matrix](cards.md).")
    chinese = page("列表", target, far, "下单之前，请先在支持列表中查找你的显卡。")
    assert counts(tmp_path, english, chinese, "link") == (by_default, 1)


@pytest.mark.parametrize(("header", "by_default"), [("model", 0), ("模型", 1)])
def test_the_caption_of_a_table_that_stays_in_english(tmp_path, header, by_default):
    page = "{}\n\n.. list-table:: Scores of the models on all tasks\n\n   * - {}\n   * - A1\n".format
    pages = page("Here are the results.", "model"), page("结果如下所示。", header)
    assert counts(tmp_path, *pages, "untranslated", "rst") == (by_default, 1)


EXPLAINED = """\
# Borrowing

A value has a single owner, which frees it at the end of its scope, and every other part of the program can only \
borrow it for a while. The compiler follows each loan from its start to its last use and rejects all that outlive \
their owner.

See the exercise for the details.
"""
BACKUP = "# Backup\n\n{}\n\n```sh\nbackup\n```\n".format
BACKUP_IN_CHINESE = "# 备份\n\n先停止服务器。\n\n```sh\nbackup\n```\n\n{}\n".format
STOP = "Stop the server first."
FAQ = "# Questions\n\n{}Send a few requests with `ping`.\n".format
FAQ_IN_CHINESE = "# 问题\n\n用 `ping` 发送几个请求。\n"


@pytest.mark.parametrize(
    ("english", "chinese", "by_default"),
    [
        (EXPLAINED, "# 借用\n\n详情请参见[专栏](https://zhuanlan.zhihu.com/p/1)。\n", 0),
        (EXPLAINED, "# 借用\n\n详情请参见练习。\n", 1),
        (BACKUP(STOP), BACKUP_IN_CHINESE("## 切换为中文\n\n把 `lang` 设为 `zh`。"), 0),
        (BACKUP(STOP), BACKUP_IN_CHINESE("## 恢复\n\n运行 `restore`。"), 1),
        (BACKUP(STOP), BACKUP_IN_CHINESE("另见[备份的常见误区](https://blog.example.org/backup)。"), 0),
        (BACKUP(STOP), BACKUP_IN_CHINESE("另见[备份的常见误区](pitfalls.md)。"), 1),
        (BACKUP(f"{STOP} The result is an archive."), BACKUP_IN_CHINESE("结果是一个归档文件。"), 0),
        (BACKUP(STOP), BACKUP_IN_CHINESE("结果是一个归档文件。"), 1),
        (BACKUP(f"{STOP} It is quick."), BACKUP_IN_CHINESE("归档会保留 30 天。"), 1),
        (FAQ("- Empty charts\n\n"), FAQ_IN_CHINESE, 0),
        (FAQ("- Empty charts\n- Old charts\n\n"), FAQ_IN_CHINESE, 1),
    ],
)
def test_a_block_on_one_page(tmp_path, english, chinese, by_default):
    assert counts(tmp_path, english, chinese, "missing-block") == (by_default, 1)
