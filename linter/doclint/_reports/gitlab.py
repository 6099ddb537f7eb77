"""GitLab's Code Quality report."""

import json

from doclint._model.finding import Outcome
from doclint._reports.hosting import identified, repository_paths, with_references

_SEVERITIES = {"error": "major", "warning": "minor"}


def render(outcome: Outcome) -> str:
    from_top = repository_paths()
    issues = [
        {
            "check_name": finding.rule,
            "description": with_references(finding),
            "severity": _SEVERITIES[finding.severity],
            "fingerprint": identity,
            "location": {"path": from_top(finding.path), "lines": {"begin": finding.line, "end": finding.end_line}},
        }
        for finding, identity in identified(outcome.findings, from_top)
    ]
    return json.dumps(issues)
