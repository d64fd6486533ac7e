"""Jinja as the hall's pages and the printed ones use it: whatever is not marked safe is text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from fritillus import sources
from fritillus.play.seating import roman
from fritillus_host.messages import terminal, wording


def environment(package: str) -> Environment:
    """For the `templates` folder of that package."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        counted=wording.counted,
        roman=roman,
        signed=wording.signed,
        some=wording.some,
        tables=wording.tables,
    )
    templates.globals["sources"] = sources
    return templates


def _as_text(value: object) -> object:
    """A name must not turn the rest of its line around."""
    return terminal.plain(value) if type(value) is str and not value.isprintable() else value
