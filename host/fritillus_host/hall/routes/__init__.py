"""Every address that the server answers: the `routes` of each module here say who may use them."""

import mimetypes
from importlib import import_module
from pkgutil import iter_modules

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from fritillus_host.hall.guard import Guard
from fritillus_host.hall.routes.calls import lost
from fritillus_host.hall.site import Site

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
ROUTES = [route for module in _MODULES for route in getattr(module, "routes", ())]
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
}
_TYPES[".woff2"] = "font/woff2"


def application(site: Site) -> ASGIApp:
    # Many Windows registries call a script plain text, and browsers would then refuse to run it.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    static = Mount("/static", StaticFiles(packages=[("fritillus_host.hall", "static")]))
    app = Starlette(routes=[*ROUTES, static], exception_handlers={404: lost})
    app.state.site = site
    return Guard(app, site.server.hosts)
