"""The routes: each file here has a blueprint. `server/web/access.py` says who may call them."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint

BLUEPRINTS: list[Blueprint] = [
    import_module(f".{file.name}", __name__).routes for file in iter_modules(__path__)
]
