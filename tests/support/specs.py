"""Short ways to write an OpenAPI document."""

import json

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(*required, **properties):
    return {"type": "object", "properties": properties, **({"required": list(required)} if required else {})}


def operation(name, body=None, *, media="application/json", **more):
    node = {"operationId": name, "responses": {"200": {"description": "Done."}}, **more}
    return node if body is None else node | {"requestBody": {"required": True, "content": {media: {"schema": body}}}}


def write_spec(folder, paths, schemas=None, **more):
    document = {"openapi": "3.0.3", "info": {"title": "Shop API", "version": "1"}, "paths": paths, **more}
    document.setdefault("components", {})["schemas"] = schemas or {}
    path = folder / "spec.json"
    path.write_text(json.dumps(document))
    return str(path)
