"""SVG in a page is HTML, JSX or a Vue template. This rewrites it as XML, and keeps every line where it is."""

import html
import re
from dataclasses import dataclass

ENTITY = re.compile(r"&(?:#\w+|\w+);")
VOID_TAGS = frozenset({"br", "hr", "img", "input", "wbr"})

BRACES = r"\{(?>(?:[^{}]++|\{[^{}]*+\})*)\}"
_TOKEN = re.compile(
    rf"""(?P<comment><!--.*?(?:-->|\Z)) | (?P<verbatim><!\[CDATA\[.*?(?:\]\]>|\Z) | <\?[^<>]*+>)
       | <(?P<closing>/)?(?P<tag>[a-zA-Z][^\s<>/]*+)(?P<attributes>(?>(?:"[^"]*+"|'[^']*+'|{BRACES}|[^<>"'{{]++)*))>
       | (?P<text><(?![a-zA-Z/])|[^<]+)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(
    rf"""(?P<name>{BRACES}|[^\s=/"']++)
         (?:\s*+=\s*+(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|(?P<jsx>{BRACES})|(?P<bare>[^\s"']+?(?=\s|/?$))))?""",
    re.VERBOSE,
)
_XLINK = "http://www.w3.org/1999/xlink"
_RENAMED = {"className": "class", "xlinkHref": "href", "xmlSpace": "xml:space", "viewbox": "viewBox"}
_HYPHENATED_IN_SVG = re.compile(r"(font|fill|stroke|letter|word|dominant|alignment|baseline|text(?!Length))([A-Z])")

_WRAPPER = re.compile(r"<(/?)(a|center|div|figure|p|section|span)\b([^<>]*)>", re.IGNORECASE)
_WRAPPER_REACH = 4000


@dataclass
class InlineSvg:
    markup: str
    is_computed: bool = False
    """Whether `as_xml` dropped an attribute whose value only a build knows."""

    def as_xml(self) -> str:
        xml = _TOKEN.sub(self._token, self.markup)
        # HTML has no namespaces, so a drawing program's prefixes are often pasted without their declarations.
        used = set(re.findall(r"[<\s]([A-Za-z][\w-]*+):[\w.-]++[\s=/>]", xml)) - {"xml", "xmlns"}
        lacking = used - set(re.findall(r"xmlns:([\w-]+)", xml.partition(">")[0]))
        declarations = "".join(f' xmlns:{name}="{_XLINK if name == "xlink" else f"urn:{name}"}"' for name in lacking)
        return xml[: len("<svg")] + declarations + xml[len("<svg") :]

    def _token(self, token: re.Match[str]) -> str:
        line_ends = "\n" * token[0].count("\n")
        if token["comment"]:
            return f"<!--{line_ends}-->"
        if token["tag"]:
            name = token["tag"].lower() if token["tag"].isupper() else token["tag"]
            if token["closing"]:
                return f"</{name}{line_ends}>"
            is_empty = name in VOID_TAGS or token["attributes"].endswith("/")
            attributes = self._attributes(token["attributes"]).items()
            written = "".join(f' {key}="{_escaped(" ".join(value.split()))}"' for key, value in attributes)
            return f"<{name}{written}{line_ends}{'/' * is_empty}>"
        return token["verbatim"] or _escaped(token["text"])

    def _attributes(self, text: str) -> dict[str, str]:
        attributes: dict[str, str] = {}
        for attribute in _ATTRIBUTE.finditer(text):
            name, literal = attribute["name"], (attribute["jsx"] or "{}")[1:-1]
            if name.startswith((":", "{", "v-")) or not re.fullmatch(r"-?[\d.]*", literal):
                self.is_computed = True
            elif re.fullmatch(r"[A-Za-z_][\w.-]*(?::[A-Za-z_][\w.-]*)?", name):
                name = _RENAMED.get(name) or _HYPHENATED_IN_SVG.sub(lambda m: f"{m[1]}-{m[2].lower()}", name)
                attributes.setdefault(name, literal or _value(attribute))
        return attributes


def _value(attribute: re.Match[str]) -> str:
    return attribute["double"] or attribute["single"] or attribute["bare"] or ""


def _escaped(text: str) -> str:
    """With HTML's named entities as numbers."""
    text = ENTITY.sub(lambda entity: "".join(f"&#{ord(c)};" for c in html.unescape(entity[0])), text)
    return re.sub(r"""&(?!#\d+;)|[<>"]""", lambda character: f"&#{ord(character[0])};", text)


def wrappers(page: str, offset: int) -> list[tuple[str, dict[str, str]]]:
    """The HTML elements that were opened shortly before `offset` and are still open there."""
    opened: list[re.Match[str]] = []
    for tag in _WRAPPER.finditer(page, max(offset - _WRAPPER_REACH, 0), offset):
        if not tag[1] and not tag[3].endswith("/"):
            opened.append(tag)
        elif tag[1] and opened and opened[-1][2] == tag[2]:
            opened.pop()
    return [
        (tag[2].lower(), {_RENAMED.get(a["name"], a["name"]): _value(a) for a in _ATTRIBUTE.finditer(tag[3])})
        for tag in opened
    ]
