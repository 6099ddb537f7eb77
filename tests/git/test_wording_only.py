import pytest

from doclint import check

FLAGS = ("--select", "change", "--since", "HEAD", "--wording-only")
PAGE = """\
# Retries {#retries}

Wait for 30 seconds, and then call `retry()` 2 times. See [the guide](guide.md).

The delay grows as $2^n$.

- Check the log.
- Restart the worker.

| Mode | Effect |
| --- | --- |
| fast | Skips checks |

```sh
make
make test
```

<svg viewBox="0 0 9 9"><text x="1">Queue</text></svg>

That is all.
"""


@pytest.fixture
def page(repo):
    repo.commit({"a.md": PAGE})
    return repo


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Wait for 30 seconds, and then call `retry()` 2 times.", "Call `retry()` two times,\nafter 30 s."),
        ("[the guide]", "[this **guide**]"),
        ("- Check the log.\n- Restart the worker.", "* Read the log.\n* Then restart it."),
        ("| fast | Skips checks |", "|fast|Skips   checks|"),
        ("\n", "\r\n"),
    ],
)
def test_rewording_passes(page, old, new):
    page.write({"a.md": PAGE.replace(old, new)})
    assert page.places(*FLAGS) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("# Retries", "# Retrying", 1, 'the text "Retries" became the text "Retrying"'),
        ("# Retries", "## Retries", 1, "from level 1 to level 2"),
        ("#retries", "#retry", 1, 'the anchor "retry"'),
        ("30 seconds", "60 seconds", 3, 'the number "30 s" became the number "60 s"'),
        ("30 seconds", "30 minutes", 3, '"30 min"'),
        ("2 times", "three times", 3, 'the number "3"'),
        ("`retry()`", "it", 3, 'removes the code "retry()"'),
        ("guide.md", "faq.md", 3, 'the link to "faq.md"'),
        ("$2^n$", "$3^n$", 5, 'the math "3^n"'),
        (" See [", "\n\nSee [", 3, "1 paragraph became 2 paragraphs"),
        ("- Restart the worker.\n", "", 7, 'removes 1 list item ("Restart the worker.")'),
        ("Skips checks", "Skips tests", 12, '"Skips tests"'),
        ("make test", "make check", 14, '"make test" became "make check"'),
        ("```sh", "```bash", 14, 'from "sh" to "bash"'),
        ('x="1"', 'x="2"', 19, "in this figure"),
        ("That is all.\n", "That is all.\n\n## More\n\nText.\n", 23, "adds 2 blocks"),
    ],
)
def test_anything_else_is_one_finding(page, old, new, line, words):
    page.write({"a.md": PAGE.replace(old, new)})
    (found,) = page.check(*FLAGS)["findings"]
    assert (found["rule"], found["line"]) == ("change/content", line)
    assert words in found["message"]


def test_a_quote_that_is_cut_short_keeps_the_fingerprint_that_baselines_hold(repo):
    repo.commit({"a.md": "# Retries\n\nWait for thirty seconds, and then retry the  request.\n"})
    repo.write({"a.md": "# Retries\n"})
    (found,) = check(repo.root, select="change", since="HEAD", wording_only=True)
    assert found.message.endswith('("Wait for thirty seconds, and then retry …").')
    assert found.fingerprint == "6eee4f453070730c"


def test_blocks_that_swap_places(page):
    page.write(
        {"a.md": PAGE.replace("- Check the log.\n- Restart the worker.", "- Restart the worker.\n- Check the log.")}
    )
    assert page.places(*FLAGS) != []


def test_files_that_come_go_or_move(repo):
    repo.commit({"a.md": PAGE, "b.md": "Gone soon.\n"})
    repo.git("mv", "a.md", "c.md")
    repo.git("rm", "b.md")
    repo.write({"d.md": "New.\n"})
    messages = [found["message"].partition(",")[0] for found in repo.check(*FLAGS)["findings"]]
    assert messages == ["This file was moved to c.md", "This file was removed", "This file is new"]


def test_the_flag_turns_the_rule_on_and_needs_since(page):
    page.write({"a.md": PAGE.replace("30", "60")})
    assert page.places("--select", "change", "--since", "HEAD") == []
    assert page.places("--select", "heading", "--since", "HEAD", "--wording-only") == ["a.md:3 change/content"]
    assert page.run("--wording-only").stderr == "Error: --wording-only needs --since.\n"


@pytest.mark.parametrize(
    ("old", "new"), [("7B", "7M"), ("4 GB", "4 GiB"), ("4 GB", "4 Gb"), ("sm80", "sm90"), ("-1", "1")]
)
def test_numbers_that_look_alike(repo, old, new):
    repo.commit({"a.md": f"Use {old} here.\n"})
    repo.write({"a.md": f"Use {new} here.\n"})
    assert repo.places(*FLAGS) == ["a.md:1 change/content"]


@pytest.mark.parametrize(
    ("line", "words", "released_fingerprint"),
    [
        ("serve --model models/the-large-one.bin --port 81", '--port 81"', "435dc53602a3e934"),
        ("  serve --model models/the-large-one.bin --port 80", 'the spacing of "serve', "b54f1aa8a6997bf5"),
    ],
)
def test_a_change_is_shown_where_the_quotes_would_be_equal(repo, line, words, released_fingerprint):
    repo.commit({"a.md": "```sh\nmake\nserve --model models/the-large-one.bin --port 80\n```\n"})
    repo.write({"a.md": f"```sh\nmake\n{line}\n```\n"})
    (found,) = check(repo.root, select="change", since="HEAD", wording_only=True)
    assert words in found.message
    assert found.fingerprint == released_fingerprint
