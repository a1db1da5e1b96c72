"""Draw a sheet as one self-contained HTML page."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from typewriter.languages import LANGUAGES
from typewriter.rendering.lettering import lines
from typewriter.rendering.sheet import Sheet


def as_html(sheet: Sheet) -> str:
    return _template().render(sheet=sheet, words=LANGUAGES[sheet.language].messages("preview"))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("typewriter.rendering"),
        autoescape=True,
        finalize=_spelt_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html")


def _spelt_out(value: object) -> object:
    """A value made safe to show. All that the template prints passes through here."""
    return lines(value) if type(value) is str else value  # A macro's output is Markup, and is done already.
