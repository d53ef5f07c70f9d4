"""The routes, by what they serve. `server/web/access.py` says who may call each."""

from importlib import import_module
from pkgutil import iter_modules

BLUEPRINTS = [import_module(f"{__name__}.{file.name}").routes for file in iter_modules(__path__)]
"""Each file here has a blueprint called `routes`."""
