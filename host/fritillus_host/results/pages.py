"""The templates of the printed pages."""

from fritillus_host.messages.templating import environment

_templates = environment("fritillus_host.results")


def render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)
