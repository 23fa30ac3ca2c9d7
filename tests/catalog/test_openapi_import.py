import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.api import Api
from tests.support.specs import NUMBER, TEXT, operation, record, ref, write_spec
from turnout.catalog import assemble, load_config
from turnout.catalog.openapi import import_services
from turnout.catalog.validation import check_schema, unknown_keys
from turnout.errors import ConfigError

SHOP = {
    "/pets": {
        "get": operation("listPets", tags=["pets"]),
        "post": operation("addPet", record(owner=TEXT), tags=["pets"]),
    },
    "/orders": {"get": operation("listOrders"), "delete": operation("dropOrders")},
}


def imported(openapi, limits=None, **service):
    loaded = load_config({"version": 1, "limits": limits or {}, "services": {"api": {"openapi": openapi, **service}}})
    return assemble(loaded, *import_services(loaded))


def schema_of(folder, body, schemas=None):
    spec = write_spec(folder, {"/x": {"post": operation("op", body)}}, schemas)
    return imported(spec).tools["api.op"].input


@pytest.mark.parametrize(
    ("field", "good", "bad"),
    [
        ({"type": "string", "enum": ["a"], "nullable": True}, [None, "a"], ["b"]),
        ({"allOf": [ref("Pet")], "nullable": True}, [None, {"name": "a"}], [{}]),
        ({"oneOf": [TEXT, NUMBER], "nullable": True}, [None, 1], [1.5]),
        ({"type": "number", "minimum": 0, "exclusiveMinimum": True}, [0.1], [0]),
        ({"type": ["number", "null"], "exclusiveMinimum": 0}, [None, 0.1], [0]),
        ({"allOf": [{"maximum": 5}, {"maximum": 9, "minimum": 2}]}, [2, 5], [1, 6]),
        ({"allOf": [ref("Pet"), record(name={"maxLength": 1})]}, [{"name": "a"}], [{"name": "ab"}, {"name": 1}]),
        ({**ref("Pet"), "required": ["age"]}, [{"name": "a", "age": 1}], [{"name": "a"}]),
        ({"$ref": "#/components/schemas/Pet/properties/name"}, ["a"], [1]),
        ({"oneOf": [ref("Pet"), record()], "discriminator": {"propertyName": "name"}}, [{"name": "a"}], [1]),
        (record(nullable=TEXT, example=NUMBER, type=TEXT), [{"example": 1}], [{"example": "a"}, None]),
        (
            {"type": "string", "required": True, "maxLength": "5", "example": {"$ref": "#/data"}},
            ["abcde"],
            [1, "abcdef"],
        ),
    ],
)
def test_a_schema_keeps_its_meaning(tmp_path, field, good, bad):
    schema = schema_of(tmp_path, record(x=field), {"Pet": record("name", name=TEXT)})
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    assert [value for value in good + bad if validator.is_valid({"x": value})] == good


def test_references_that_multiply_stay_small(tmp_path):
    schemas = {f"S{n}": record(left=ref(f"S{n + 1}"), right=ref(f"S{n + 1}")) for n in range(400)} | {"S400": TEXT}
    schema = schema_of(tmp_path, ref("S0"), schemas)
    assert len(json.dumps(schema)) < 20 * len(json.dumps(schemas))
    assert not Draft202012Validator(schema).is_valid({"left": {"right": {"left": 1}}})


def test_yaml_aliases_that_multiply_are_refused(tmp_path):
    levels = "".join(f"x-{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    paths = "paths: {/x: {get: {parameters: [{name: q, in: query, schema: {enum: *a12}}]}}}"
    (tmp_path / "spec.yml").write_text(f"openapi: 3.1.0\nx-0: &a0 [1]\n{levels}{paths}")
    with pytest.raises(ConfigError, match="more than 200,000 values"):
        imported(str(tmp_path / "spec.yml"))


def test_missing_and_clashing_ids(tmp_path):
    paths = {
        "/a/{id}": {"get": {}, "put": operation("same")},
        "/b": {"get": operation("get_a_id"), "put": operation("same"), "post": operation("with space/slash")},
    }
    catalog = imported(write_spec(tmp_path, paths))
    names = [name.removeprefix("api.") for name in catalog.tools]
    assert names == ["get_a_id_2", "same", "get_a_id", "same_put_b", "with space/slash"]
    assert catalog.tools["api.get_a_id_2"].input["required"] == ["id"]
    assert "repeats an operationId, so it is named same_put_b" in catalog.warnings[0]


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        ({"include": ["addPet", "api.listOrders"]}, ["addPet", "listOrders"]),
        ({"include": ["list*"], "exclude": ["tag:pets"]}, ["listOrders"]),
        ({"exclude": ["DELETE *", "* /pets"]}, ["listOrders"]),
    ],
)
def test_operations_can_be_chosen(tmp_path, choice, names):
    assert list(imported({"spec": write_spec(tmp_path, SHOP), **choice}).tools) == [f"api.{name}" for name in names]


def test_a_misspelt_exclusion_is_an_error(tmp_path):
    with pytest.raises(ConfigError, match="no operation matches 'dropOrder'; did you mean 'dropOrders'"):
        imported({"spec": write_spec(tmp_path, SHOP), "exclude": ["dropOrder"]})


def test_the_file_adds_to_an_imported_tool(tmp_path):
    extra = {"examples": ["a new dog"], "effect": "read", "bind": {"owner": "sender.id"}, "reply": "Done."}
    tools = imported(write_spec(tmp_path, SHOP), tools={"addPet": extra | {"title": {"en": "Add", "ar": "أضف"}}}).tools
    tool = tools["api.addPet"]
    assert (tool.examples[0].text, tool.effect, tool.reply, tool.input["properties"]) == (
        "a new dog",
        "read",
        "Done.",
        {},
    )
    assert (tool.title, tool.label["ar"]) == ("Add", "أضف")
    assert (tools["api.listPets"].effect, tools["api.dropOrders"].confirm) == ("read", True)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (operation("bad", ref("Absent")), "dangling reference '#/components/schemas/Absent'"),
        (operation("bad", {"$ref": "other.yml#/Pet"}), "remote reference 'other.yml#/Pet'"),
        (operation("bad", ref("Loop")), "leads back to itself"),
        (operation("bad", parameters=[{"name": "b", "in": "body"}]), "a name and a place"),
        (operation("bad", parameters=[{"name": "b", "in": "query", "style": "matrix"}]), "style of a query parameter"),
        (operation("bad", parameters="b"), "parameters is not a list"),
    ],
)
def test_what_cannot_be_imported_is_named(tmp_path, broken, cause):
    catalog = imported(write_spec(tmp_path, {"/x": {"get": operation("good"), "put": broken}}, {"Loop": ref("Loop")}))
    (warning,) = catalog.warnings
    assert list(catalog.tools) == ["api.good"]
    assert "bad (PUT /x) is not imported" in warning
    assert cause in warning


async def test_a_remote_reference_is_never_fetched(tmp_path):
    async with Api() as api:
        with pytest.raises(ConfigError, match="remote reference"):
            schema_of(tmp_path, {"$ref": f"{api.url}/pet.json"})
        assert api.connections == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an OpenAPI specification"),
        ("name: a package", "not an OpenAPI specification"),
        ("swagger: '2.0'", "Swagger 2"),
        ("openapi: 4.0.0", "only 3.0 and 3.1"),
        ("openapi: 3.1.0", "no 'paths'"),
        ("openapi: 3.0\npaths: {}", "no operation to import"),
        ("a: [", "not valid YAML"),
        ("#" * 200, "limits.spec_bytes"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, text, cause):
    (tmp_path / "spec.yml").write_text(text)
    with pytest.raises(ConfigError, match=rf"services\.api\.openapi: .*spec\.yml: .*{cause}"):
        imported(str(tmp_path / "spec.yml"), {"spec_bytes": 100})


def test_too_many_operations_are_refused(tmp_path):
    with pytest.raises(ConfigError, match=r"limits\.tools"):
        imported(write_spec(tmp_path, SHOP), {"tools": 3})


def pets(**base):
    return {
        "Pet": record("kind", kind=TEXT) | {"discriminator": {"propertyName": "kind"}, **base},
        "Cat": {"allOf": [ref("Pet"), ref("Furry"), record(lives=NUMBER, size=TEXT)]},
        "Kitten": {"allOf": [ref("Cat")], **record(weeks=NUMBER)},
        "Dog": {"allOf": [ref("Pet"), record(size=NUMBER, friends={"type": "array", "items": ref("Pet")})]},
        "Furry": record(coat=TEXT),
        "Rug": {"allOf": [ref("Furry"), record(width=NUMBER)]},
    }


def refusals(folder, body, schemas, arguments):
    tool = imported(write_spec(folder, {"/x": {"post": operation("op", body)}}, schemas)).tools["api.op"]
    missing, invalid = check_schema(tool, arguments)
    return [*unknown_keys(tool.input, arguments), *missing, *(problem.partition(":")[0] for problem in invalid)]


@pytest.mark.parametrize(
    ("body", "arguments", "refused"),
    [
        (ref("Pet"), {"kind": "Kitten", "lives": 9, "weeks": 3, "coat": "grey", "size": "small"}, []),
        (ref("Pet"), {"kind": "Dog", "size": 3, "friends": [{"kind": "Cat", "lives": 9}]}, []),
        (ref("Pet"), {"kind": "Cat", "lives": "nine", "width": 2}, ["width", "lives"]),
        (record(pet={"allOf": [ref("Pet")], "description": "Whose."}), {"pet": {"kind": "Cat", "lives": 9}}, []),
        (ref("Cat"), {"kind": "Cat", "lives": 9, "friends": []}, ["friends"]),
    ],
)
def test_a_discriminator_s_subtypes_bring_their_fields(tmp_path, body, arguments, refused):
    assert refusals(tmp_path, body, pets(), arguments) == refused


def test_a_base_that_lists_the_subtypes_which_extend_it_is_no_circle(tmp_path):
    schemas = pets(oneOf=[ref("Cat"), ref("Dog")])
    assert refusals(tmp_path, ref("Pet"), schemas, {"body": {"kind": "Cat", "lives": 9}}) == []
    assert refusals(tmp_path, ref("Pet"), schemas, {"body": {"lives": 9}}) != []


def test_a_discriminator_s_mapping_names_subtypes_too(tmp_path):
    schemas = pets() | {"Fish": record(fins=NUMBER)}
    schemas["Pet"]["discriminator"]["mapping"] = {"fish": "Fish"}
    assert refusals(tmp_path, ref("Pet"), schemas, {"kind": "fish", "fins": 2}) == []


def test_a_bound_written_as_text_is_kept_or_named_in_a_warning(tmp_path):
    body = record(amount=NUMBER | {"maximum": "5000", "minimum": "a few"})
    catalog = imported(write_spec(tmp_path, {"/x": {"post": operation("op", body)}}))
    assert catalog.tools["api.op"].input["properties"]["amount"] == NUMBER | {"maximum": 5000}
    assert catalog.warnings[0].endswith("op (POST /x): the minimum 'a few' cannot be read, so it is not checked")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('<p>Refund a <a href="/x">charge</a>\nin full.</p>\n\n<p>Q&amp;A</p>', "Refund a charge in full.\nQ&A"),
        ("Close a [task](https://a.example/t).<br/>At once.", "Close a task.\nAt once."),
        ("Send <order id> or <a name>, if 1 < 2 & a=b&copy=1.", "Send <order id> or <a name>, if 1 < 2 & a=b&copy=1."),
    ],
)
def test_descriptions_are_plain_text(tmp_path, written, text):
    node = operation("op", record(note=TEXT | {"description": written}), description=written)
    tool = imported(write_spec(tmp_path, {"/x": {"post": node}})).tools["api.op"]
    assert tool.description == tool.input["properties"]["note"]["description"] == text


def test_an_entry_for_an_operation_that_is_left_out_is_only_a_warning(tmp_path):
    catalog = imported(
        {"spec": write_spec(tmp_path, SHOP), "include": ["listPets"]}, tools={"addPet": {"title": "Add"}}
    )
    assert list(catalog.tools) == ["api.listPets"]
    assert "of addPet has no effect" in catalog.warnings[0]
