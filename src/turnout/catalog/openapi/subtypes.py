"""The schemas that extend one with a `discriminator`. Only they name it; it need not name them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from turnout.catalog.openapi.pointers import NotImportableError, look_up, mapping, sequence


class Subtypes:
    def __init__(self, document: Any) -> None:
        self._document = document

    def extends(self, node: dict[str, Any], part: Any) -> bool:
        """Whether this part of a schema's `allOf` is its base type, whose other subtypes do not concern it."""
        base = self._target(part)
        if "discriminator" not in base:
            return False
        if listed := [*sequence(base.get("oneOf"), "oneOf"), *sequence(base.get("anyOf"), "anyOf")]:
            return any(self._target(branch) is node for branch in listed)
        return any(child is node for child in self._children.get(id(base), ()))

    def fields(self, base: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """The fields that its subtypes, and theirs, add."""
        family, seen = [base], {id(base)}
        for member in family:
            parts = [*sequence(member.get("allOf"), "allOf")] if member is not base else self._mapped(base)
            for relative in [*self._children.get(id(member), ()), *(self._target(it) or it for it in parts)]:
                if isinstance(relative, dict) and id(relative) not in seen:
                    seen.add(id(relative))
                    yield from mapping(relative.get("properties"), "properties").items()
                    # A schema that is only mixed in brings its fields, but not its other users.
                    family.append(relative if self._descends(relative, base) else {"allOf": relative.get("allOf")})

    def _descends(self, node: dict[str, Any], base: dict[str, Any], depth: int = 0) -> bool:
        parents = [self._target(part) for part in sequence(node.get("allOf"), "allOf")] if depth < 8 else []
        return any(parent is base or self._descends(parent, base, depth + 1) for parent in parents)

    def _mapped(self, base: dict[str, Any]) -> list[dict[str, str]]:
        stated = base["discriminator"].get("mapping") if isinstance(base["discriminator"], dict) else None
        names = [str(name) for name in stated.values()] if isinstance(stated, dict) else []
        return [{"$ref": name if "/" in name else f"#/components/schemas/{name}"} for name in names]

    def _target(self, node: Any) -> dict[str, Any]:
        """What a reference leads to, or nothing. A broken one is reported where it is converted."""
        with suppress(NotImportableError):
            if isinstance(node, dict) and "$ref" in node:
                return mapping(look_up(self._document, node["$ref"]), "a schema")
        return {}

    @cached_property
    def _children(self) -> dict[int, list[dict[str, Any]]]:
        children: dict[int, list[dict[str, Any]]] = {}
        for schema in self._target({"$ref": "#/components/schemas"}).values():
            parts = schema.get("allOf") if isinstance(schema, dict) else None
            for parent in filter(None, map(self._target, parts if isinstance(parts, list) else ())):
                children.setdefault(id(parent), []).append(schema)
        return children
