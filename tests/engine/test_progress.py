import io
from types import SimpleNamespace

from doclint._cli.progress import progress_line


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_progress_waits_for_a_long_run_and_leaves_no_trace(monkeypatch):
    terminal, clock = Terminal(), SimpleNamespace(now=0.0)
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr("doclint._cli.progress.time", SimpleNamespace(monotonic=lambda: clock.now))
    with progress_line() as show:
        for clock.now, done in ((0.1, 1), (0.6, 5), (0.65, 6)):
            show(done, 10)
    assert terminal.getvalue() == f"\rChecking [{'#' * 15}{'-' * 15}]  50%\r\x1b[K"


def test_a_log_gets_no_progress(capsys):
    with progress_line() as show:
        assert show is None
    assert capsys.readouterr().err == ""
