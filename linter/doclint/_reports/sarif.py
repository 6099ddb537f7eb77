"""SARIF 2.1.0, as GitHub's code scanning and editors read it."""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from doclint._api import RULE_PACKAGE
from doclint._engine.catalog import Catalog
from doclint._model.finding import Finding, Location, Outcome
from doclint._reports.concise import where
from doclint._reports.hosting import identified, repository_paths
from doclint._reports.terminal import printable

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})
"""In a message, braces make a placeholder and brackets a link."""

Json = dict[str, Any]


def render(outcome: Outcome) -> str:
    from_top = repository_paths()
    catalog = Catalog(RULE_PACKAGE)
    rules = sorted({finding.rule for finding in outcome.findings})
    notices = outcome.omissions()
    notifications = [{"level": "note", "message": _message(text)} for text in (*notices, *outcome.notes)]
    driver = {"name": "doclint", "version": version("doclint"), "rules": [_rule(name, catalog) for name in rules]}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(*found, from_top) for found in identified(outcome.findings, from_top)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str, catalog: Catalog) -> Json:
    if name not in catalog.names:  # a plug-in's rule, or a verdict
        return {"id": name}
    rule = catalog.rule(name)
    return {
        "id": name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.summary},
        "help": {"text": rule.manual, "markdown": rule.manual},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Finding, identity: str, from_top: Callable[[str], str]) -> Json:
    related = list(enumerate(finding.related, 1))
    # GitHub shows a related location only where the message links to it.
    links = "".join(f" See [{where(location).translate(_LITERAL)}]({n})." for n, location in related)
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _message(finding.message)["text"] + links},
        "locations": [_location(finding, from_top)],
        "relatedLocations": [
            {"id": n, **_location(location, from_top), "message": _message(location.message or "Related place")}
            for n, location in related
        ],
        "partialFingerprints": {"doclint/v1": identity},
    }


def _location(location: Location, from_top: Callable[[str], str]) -> Json:
    artifact = {"uri": quote(from_top(location.path), errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}
