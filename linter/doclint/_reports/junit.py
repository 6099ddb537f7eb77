"""JUnit XML: a suite for each file, a failed test for each finding, and a skipped one for what was not checked."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from doclint._model.finding import Finding, Outcome
from doclint._reports.concise import where
from doclint._reports.hosting import plain_summary, references
from doclint._reports.terminal import printable

_NOT_XML = {0xFFFE: "<U+FFFE>", 0xFFFF: "<U+FFFF>"}
"""XML forbids these, besides what `printable` spells out."""


def render(outcome: Outcome) -> str:
    root = Element("testsuites", name="doclint")
    suites: dict[str, Element] = defaultdict(lambda: SubElement(root, "testsuite"))
    for finding in outcome.findings:
        suites[_text(finding.path)].append(_failure(finding))
    # Jenkins takes a report with no test for a broken build, so the run itself is a test that passes.
    run = SubElement(suites["doclint"], "testcase", classname="doclint", name="summary")
    SubElement(run, "system-out").text = "\n".join(map(_text, plain_summary(outcome)))
    for reason, number in sorted(outcome.skipped.items()):
        case = SubElement(suites["doclint"], "testcase", classname="doclint", name=_text(reason))
        SubElement(case, "skipped", message=_text(f"Not checked ({number:,}): {reason}"))
    for name, suite in suites.items():
        suite.attrib = {"name": name, **_totals(suite)}
    root.attrib |= _totals(root)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}'


def _failure(finding: Finding) -> Element:
    path, name = _text(finding.path), f"{finding.rule} at {finding.line}:{finding.column}"
    case = Element("testcase", classname=path, name=name, file=path, line=str(finding.line))
    failure = SubElement(case, "failure", type=finding.severity, message=_text(finding.message))
    failure.text = "\n".join(map(_text, [f"{where(finding)}: {finding.message}", *references(finding)]))
    return case


def _totals(element: Element) -> dict[str, str]:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    return {name: str(sum(1 for _ in element.iter(tag))) for name, tag in tags.items()}


def _text(text: str) -> str:
    return printable(text).translate(_NOT_XML)
