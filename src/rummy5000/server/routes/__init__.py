"""One module for each group of addresses; each exports `router`."""

import importlib
import pkgutil

from fastapi import APIRouter


def every_router() -> list[APIRouter]:
    found = pkgutil.walk_packages(__path__, f"{__name__}.")
    return [importlib.import_module(each.name).router for each in found if not each.ispkg]
