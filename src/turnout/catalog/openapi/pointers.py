"""References within one document. None that leads outside it is ever followed."""

from typing import Any
from urllib.parse import unquote


class NotImportableError(Exception):
    """Says what is wrong with one part of a document. The other parts may still be imported."""


def look_up(document: Any, reference: Any) -> Any:
    if not isinstance(reference, str) or not reference.startswith("#"):
        raise NotImportableError(
            f"the remote reference {reference!r} is not fetched; bundle the specification into one file"
        )
    anchor, *steps = unquote(reference[1:]).split("/")
    node = None if anchor else document
    for step in steps:
        if isinstance(node, list) and step.isdecimal() and int(step) < len(node):
            node = node[int(step)]
        else:
            node = node.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(node, dict) else None
    if node is None:
        raise NotImportableError(f"the dangling reference {reference!r} leads nowhere")
    return node


def follow(document: Any, node: Any, what: str) -> dict[str, Any]:
    """The object that `node` is or refers to. Keys beside a reference override its target's."""
    seen = []
    node = mapping(node, what)
    while "$ref" in node:
        reference = node["$ref"]
        if reference in seen:
            raise NotImportableError(f"the reference {reference!r} leads back to itself")
        seen.append(reference)
        node = mapping(look_up(document, reference), what) | {k: v for k, v in node.items() if k != "$ref"}
    return mapping(node, what)


def mapping(node: Any, what: str) -> dict[str, Any]:
    if node is not None and not isinstance(node, dict):
        raise NotImportableError(f"{what} is not an object")
    return node or {}


def sequence(node: Any, what: str) -> list[Any]:
    if node is not None and not isinstance(node, list):
        raise NotImportableError(f"{what} is not a list")
    return node or []
