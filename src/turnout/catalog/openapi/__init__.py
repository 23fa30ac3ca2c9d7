"""Tools from OpenAPI 3.0 and 3.1 files."""

from turnout.catalog.openapi.importing import import_services

__all__ = ["import_services"]
