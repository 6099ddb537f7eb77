"""Tells whether two links lead to the same place, each in its own language."""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from doclint._model.block import Kind
from doclint._model.inline import Link, LinkKind
from doclint._model.page import Page
from doclint_rules.translation._locales import has_locale, without_locale

_PARTS = re.compile(
    r"(?:(?:[a-z][a-z0-9+.-]*:)?//(?P<host>[^/?#]*))?(?P<path>[^?#]*)\??(?P<query>[^#]*)#?(?P<fragment>.*)", re.S
)
_PAGE_ENDING = re.compile(r"(?:(?:^|/)(?:_?index|README))?(?:\.(?:mdx?|rst|html?))?/*$")
_README = re.compile(r"/blob/(?:main|master)/readme[^/]*$", re.IGNORECASE)
"""A repository's front page shows it."""
_SYNONYMS = re.compile(r"/(?:tree|blob)/|^/us/")
"""Two views of a file in a repository, and the region that stands where `/cn/` does."""
_PREPRINT = re.compile(r"^/pdf(/[0-9]{4}\.[0-9v]+)(?:\.pdf)?$")
"""The paper whose abstract is under `/abs`."""
_LANGUAGE_KEYS = ("lang", "hl", "locale", "language", "lng", "gl")
_CHINESE_SITES = frozenset(
    "aliyun baidu bilibili cnblogs csdn douban gitee jianshu juejin modelscope oschina qq segmentfault".split()
    + "weibo yuque zhihu".split()
)
_NUMBERED_ANCHOR = re.compile(r"(?:id|_)?\d+")


class Target(NamedTuple):
    host: str
    path: str
    resolved: str
    """The path from the root of the file system, if it is relative."""
    query: str
    fragment: str
    is_label: bool
    """A Sphinx label, which only a build can turn into an address."""
    is_localised: bool
    """Whether the address names a language or is written in Chinese."""


def read_target(link: Link, page: Page) -> Target | None:
    """None for a link whose target is itself translated, such as a section's title."""
    written = address_of(link, page)
    if written is None or not (parts := _PARTS.fullmatch(normalize("NFC", unquote(written)))):
        return None
    if link.kind is LinkKind.ROLE and not (written.isascii() and link.role != "term"):
        return None
    host, path = (parts["host"] or "").lower().removeprefix("www."), parts["path"]
    is_label = link.role in ("ref", "numref", "eq")
    is_relative = not host and not path.startswith("/") and not is_label
    resolved = posixpath.join(page.path.parent.as_posix(), path or page.path.name) if is_relative else ""
    fields = sorted(field for field in parts["query"].split("&") if field.partition("=")[0] not in _LANGUAGE_KEYS)
    return Target(
        _without_region(host),
        _page(path.lower() if is_label else _SYNONYMS.sub("/", _README.sub("", _PREPRINT.sub(r"/abs\1", path)))),
        _page(resolved),
        without_locale("&".join(filter(None, fields))),
        without_locale(parts["fragment"]).lower(),
        is_label,
        has_locale(host + path) or not path.isascii(),
    )


def address_of(link: Link, page: Page) -> str | None:
    """None for a name that the page gives no address."""
    if link.kind is not LinkKind.NAME:
        return link.target
    return _definitions(page).get(link.target.lower())


def _without_region(host: str) -> str:
    """`cn.example.org`, `example.cn` and `example.com.cn` are editions of one site."""
    return without_locale(re.sub(r"(?:\.(?:com|org|net|io|dev|cn))+$", "", host))


def _page(path: str) -> str:
    plain = without_locale(posixpath.normpath(path)) if path else ""
    return _PAGE_ENDING.sub("", plain, count=1)


def same_page(a: Target, b: Target) -> bool:
    if a.host and b.host:
        return (a.host, a.path, a.query) == (b.host, b.path, b.query)
    if (a.path == b.path and (a.path or a.host == b.host)) or (a.resolved and a.resolved == b.resolved):
        return True
    site, inner = (a, b) if a.host else (b, a)
    if site.host and "/" in inner.path and site.path.endswith(f"/{inner.path}"):  # a role that adds the rest
        return True
    return _is_tail(a, b) or _is_tail(b, a)


def _is_tail(rooted: Target, other: Target) -> bool:
    """Whether a path from the site's root names the page that `other` reaches in another way."""
    if rooted.resolved or not rooted.path.strip("/") or rooted.path == f"/{other.path}":
        return False
    return (other.resolved or (other.path if other.host else "")).endswith(rooted.path)


def same_fragment(a: Target, b: Target) -> bool:
    """A Chinese heading's anchor is Chinese, or numbered, or what is left of it in Latin letters."""
    if not b.fragment.isascii() or not a.fragment.isascii() or _NUMBERED_ANCHOR.fullmatch(b.fragment):
        return True
    ours, theirs = (set(re.findall("[a-z0-9]+", target.fragment)) for target in (a, b))
    if b.host and b.is_localised:  # another site's translation has anchors of its own
        return 2 * len(ours & theirs) >= min(len(ours), len(theirs))
    return theirs <= ours or ours <= theirs


def is_other_edition(english: Target, chinese: Target) -> bool:
    """Whether each page cites a source in its own language: an article, a translation, a notebook or a video."""
    if english.is_label and chinese.is_label and chinese.is_localised:  # each language's reference has its own levels
        ours, theirs = english.path.split("_"), chinese.path.split("_")
        return not chinese.path.isascii() or (ours[-1] == theirs[-1] and set(theirs) < set(ours))
    if not english.host or not chinese.host:
        return not chinese.path.isascii() or english.is_label != chinese.is_label
    if english.host != chinese.host:
        return chinese.is_localised or is_chinese_source(chinese)
    is_home = chinese.is_localised and not english.path
    is_translation = "wikipedia" in chinese.host or "/translations/" in chinese.path or not chinese.path.isascii()
    is_other_upload = english.path != chinese.path and _without_ids(english.path) == _without_ids(chinese.path)
    is_other_document = chinese.is_localised and _differ_in_serial(english.path, chinese.path)
    return is_home or is_translation or is_other_upload or is_other_document or _is_other_board(english, chinese)


def _is_other_board(english: Target, chinese: Target) -> bool:
    """A forum has a board for each language."""
    ours, theirs = (f"{target.host}{target.path}?{target.query}" for target in (english, chinese))
    return "forum" in ours and ours != theirs and re.sub("[0-9]+", "", ours) == re.sub("[0-9]+", "", theirs)


def _differ_in_serial(english: str, chinese: str) -> bool:
    """A publisher gives each language's edition a number of its own, which is longer than a version or a date."""
    return english != chinese and re.sub("[0-9]{9,}", "", english) == re.sub("[0-9]{9,}", "", chinese)


def _without_ids(path: str) -> list[str]:
    """An id is a long segment of a path in which digits and letters alternate as in no name."""
    return [part for part in path.split("/") if len(part) < 20 or len(re.findall("[0-9][A-Za-z]|[a-z][A-Z]", part)) < 5]


def is_home_of(target: Target, name: str) -> bool:
    """Whether it is the front page of a site or a repository that a name in lower case leads readers to."""
    steps = target.path.split("/")[1:]
    is_repository = len(steps) == 2 and target.host in ("github", "gitlab")
    if not target.host or target.fragment or target.query or (steps and not is_repository):
        return False
    return name.partition(".")[0] == target.host.partition(".")[0] or (is_repository and name == steps[1].lower())


def is_own_page(target: Target | None, page: Page) -> bool:
    if target is None or target.host or target.is_label:
        return False
    own = _page(page.path.as_posix())
    return target.resolved == own or (not target.resolved and target.path.count("/") > 1 and own.endswith(target.path))


def is_chinese_source(target: Target) -> bool:
    """Whether English readers would have no use for the link."""
    is_chinese = not (target.path + target.fragment).isascii() or not _CHINESE_SITES.isdisjoint(target.host.split("."))
    return bool(target.host) and (is_chinese or "mirror" in target.host or "china" in target.host)


@lru_cache(2)
def _definitions(page: Page) -> dict[str, str]:
    """The addresses that an RST page gives names to."""
    named = {link.text.strip().lower(): link.target for link in page.document.links if link.role == "named"}
    blocks = page.document.of_kind(Kind.DEFINITION)
    return named | {b.name.lower(): link.target for b in blocks for link in b.links if link.kind is LinkKind.URL}


@lru_cache(2)
def hosts(page: Page) -> frozenset[str]:
    return frozenset(target.host for link in page.document.links if (target := read_target(link, page)))


@lru_cache(2)
def image_targets(page: Page) -> frozenset[str]:
    return frozenset(link.target for link in page.document.links if link.kind is LinkKind.IMAGE)
