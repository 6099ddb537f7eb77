"""The front ends. Each is imported only when a file needs it."""

from doclint._model.document import FORMATS, Document, Format
from doclint._model.site import Generator
from doclint._model.source import Source
from doclint._parse.context import Context


def parse(source: Source, generator: Generator = Generator.NONE) -> Document:
    """Raises `UnreadableError` for a file past a limit."""
    file_format = FORMATS[source.path.suffix.lower()]
    context = Context(source, generator)
    if file_format is Format.CATALOG:
        from doclint._parse.catalog import read_catalog

        return read_catalog(context)
    if file_format is Format.SVG:
        from doclint._parse.svg import read_svg

        blocks = [read_svg(context, context.whole, inline=False)]
    elif file_format is Format.RST:
        from doclint._parse.rst import RstReader

        blocks = RstReader(context).blocks(context.whole)
    else:
        from doclint._parse.markdown import MarkdownReader

        blocks = MarkdownReader(context).page()
    return Document(source, file_format, blocks, context.problems)
