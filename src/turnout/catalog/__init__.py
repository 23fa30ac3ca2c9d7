"""The configuration's types, its loading, and the catalog that is built from it."""

from turnout.catalog.assembly import Found, assemble
from turnout.catalog.base import Text, in_language
from turnout.catalog.catalog import DEFAULT_AGENT, Catalog, Permissions, Target, Tool
from turnout.catalog.config import Config
from turnout.catalog.loading import Loaded, Source, load_config

__all__ = [
    "DEFAULT_AGENT",
    "Catalog",
    "Config",
    "Found",
    "Loaded",
    "Permissions",
    "Source",
    "Target",
    "Text",
    "Tool",
    "assemble",
    "in_language",
    "load_config",
]
