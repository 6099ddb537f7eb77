"""An unbroken excerpt is a short cut: it answers as one made of its lines does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from doclint._model.excerpt import Excerpt, Line, Unbroken


def described(excerpt):
    offsets = [excerpt.offset(index) for index in range(len(excerpt.text) + 1)]
    return excerpt.text, excerpt.start, excerpt.end, list(excerpt.lines), offsets


def test_lines_know_their_places():
    assert Unbroken("ab\n\n c", 10).lines == [Line("ab", 10), Line("", 13), Line(" c", 14)]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("a \t\n", max_size=12), st.integers(0, 14), st.none() | st.integers(0, 14))
def test_it_is_cut_and_trimmed_like_its_lines(text, start, end):
    unbroken = Unbroken(text, 7)
    by_lines = Excerpt(unbroken.lines)
    assert described(unbroken.cut(start, end)) == described(by_lines.cut(start, end))
    assert described(unbroken.strip()) == described(by_lines.strip())
    assert described(unbroken.dedent()) == described(by_lines.dedent())
