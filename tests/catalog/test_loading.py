import json
import re
from pathlib import Path

import pytest

from turnout import ConfigError
from turnout.catalog import Config, assemble, load_config

SALON = """\
version: 1
timezone: Asia/Riyadh
services:
  salon:
    aliases: [حجز]
    base_url: ${SALON_URL}
    tools:
      book:
        description: Book an appointment.
        keywords: [book]
        examples:
          - Book a haircut
          - {text: at 17:00, arguments: {time: 17:00, day: 2027-01-03, parking: no}}
        input: {properties: {time: {type: string}, customer: {type: string}}, required: [time, customer]}
        bind: {customer: sender.id}
        http: {method: post, path: /bookings}
      hours:
        description: Opening hours.
        examples:
        http: {path: /hours}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("SALON_URL", "http://127.0.0.1:9")

    def load(content, name="salon.yml", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return assemble(load_config(tmp_path / name, **options))

    return load


def test_defaults_follow_from_the_method_and_bound_arguments_are_hidden(load):
    book, hours = load(SALON).tools.values()
    assert (book.effect, book.confirm, hours.effect, hours.confirm) == ("write", True, "read", False)
    assert (list(book.input["properties"]), book.input["required"]) == (["time"], ["time"])


def test_times_dates_and_no_stay_text(load):
    assert load(SALON).tools["book"].examples[1].arguments == {"time": "17:00", "day": "2027-01-03", "parking": "no"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_loads_the_same(load, encoding):
    assert load(SALON.replace("\n", "\r\n").encode(encoding)).config == load(SALON).config
    assert load('{"version": 1, "language": "ar"}'.encode(encoding), "salon.JSON").config.language == "ar"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("keywords", "keywrods", "services.salon.tools.book.keywrods: unknown key; did you mean 'keywords'?"),
        ("{text: at", "{txt: at", "examples.1.txt: unknown key; did you mean 'text'?"),
        ("Asia/Riyadh", "Riyadh", "timezone: 'Riyadh' is not an IANA time zone"),
        ("SALON_URL", "NOT_SET", "services.salon.base_url: the environment variable NOT_SET is not set"),
        ("      hours:", "      book:", "line 17: not valid YAML: the key 'book' appears twice"),
        ("version: 1", "", "version: is required"),
        ("version: 1", "version: 1\nqueue: {mode: stear}", "queue.mode: 'stear' is not a queue mode; use one of"),
        ("version: 1", "version: 1\nqueue: {steer_join: also}", "queue.steer_join: must contain %{message}"),
        ("version: 1", "version: 1\nroles: {guest: [hour]}", "no service or tool 'hour'; did you mean 'hours'?"),
        ("version: 1", "version: 1\nlimits: {tools: 1}", "more than 1 tools (limits.tools)"),
        ("    aliases", "    requires: [spa]\n    aliases", "services.salon.requires: there is no service 'spa'"),
        ("        description: Opening hours.\n", "", "tools.hours.description: is required"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(load, old, new, message):
    with pytest.raises(ConfigError) as raised:
        load(SALON.replace(old, new))
    assert "salon.yml: " in raised.value.message
    assert message in raised.value.message


def test_a_mistake_never_shows_a_secret(load):
    with pytest.raises(ConfigError) as raised:
        load(SALON.replace("    aliases", "    auth: {bearer: hunter2, header: X}\n    aliases"))
    assert "hunter2" not in raised.value.message


def test_a_variable_is_a_value_and_never_yaml(load, monkeypatch):
    monkeypatch.setenv("ABOUT", "a: [b")
    catalog = load(SALON.replace("Opening hours.", '"${ABOUT} ${UNSET:-or this} $${KEPT}"'))
    assert catalog.tools["hours"].description == "a: [b or this ${KEPT}"


def test_routing_alone_needs_no_address_or_credential(load):
    assert "book" in load(SALON.replace("SALON_URL", "NOT_SET"), for_calls=False).tools


def test_aliases_that_multiply_are_refused(load):
    levels = "".join(f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12))
    with pytest.raises(ConfigError, match="once its aliases are followed"):
        load(f"version: 1\nk0: &a0 x\n{levels}")


def test_a_list_of_tools_is_a_catalog(load):
    tools = [{"id": "a", "description": "A"}, {"id": "b", "description": "B", "service": "s", "input_schema": {}}]
    catalog = load(json.dumps(tools), "tools.json")
    assert [tool.service for tool in catalog.tools.values()] == ["default", "s"]
    assert catalog.services["default"].always_on


def test_roles_grant_services_or_single_tools_within_the_agents_services(load):
    catalog = load(SALON + "roles: {staff: [salon], guest: [hours]}\nagents: {mute: {services: []}}")
    granted = [catalog.permissions(roles).tools for roles in (["staff"], ["guest", "other"], [])]
    assert granted == [{"book", "hours"}, {"hours"}, set()]
    assert catalog.permissions(["staff"], "mute").tools == set()


def test_the_published_schema_is_current():
    published = json.loads((Path(__file__).parents[2] / "docs/turnout.schema.json").read_text())
    assert published == Config.model_json_schema(), "run `make schema`"


def test_too_many_tools_are_refused_before_any_is_read():
    broken = {f"t{number}": {"no_such_key": True} for number in range(3)}
    with pytest.raises(ConfigError, match=r"more than 2 tools \(limits.tools\)"):
        load_config({"version": 1, "limits": {"tools": 2}, "services": {"s": {"tools": broken}}})


@pytest.mark.parametrize("levels", [5, 6])
def test_aliases_that_multiply_are_refused_below_the_largest_size_too(load, levels):
    chain = "".join(f"k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(levels))
    with pytest.raises(ConfigError, match=f"k{levels}: too large"):
        load(f"version: 1\nk0: &a0 x\n{chain}")


def test_an_alias_within_itself_and_endless_nesting_are_refused(load):
    with pytest.raises(ConfigError, match="once its aliases are followed"):
        load("version: 1\nk: &a [*a]")
    with pytest.raises(ConfigError, match=r"nested too deeply|nesting depth"):
        load("version: 1\nk: " + "[" * 100_000)


def test_merges_of_merges_do_not_multiply_and_own_keys_win(load):
    chain = "".join(f"  a{n + 1}: &a{n + 1} {{<<: [{', '.join([f'*a{n}'] * 10)}]}}\n" for n in range(30))
    agents = load(
        f"version: 1\nagents:\n  a0: &a0 {{max_steps: 3, max_batch: 3}}\n{chain}  own: {{max_steps: 5, <<: *a30}}"
    )
    assert (agents.agents["own"].max_steps, agents.agents["own"].max_batch) == (5, 3)


@pytest.mark.parametrize(
    ("content", "name", "hint"),
    [
        ("```yaml\nversion: 1\n```", "a.yml", "Markdown fence"),
        ("version: 1\nqueue:\n\tmode: steer", "a.yml", "not tabs"),
        ("version:\xa01\nlanguage: en", "a.yml", "no-break space"),
        ("version: 1\nmodel: {name: ${MODEL}}", "a.yml", "needs quotes"),
        ("version: 1\n---\nlanguage: en", "a.yml", "second document"),
        ("version: !!python/name:os.system ''", "a.yml", "is not known"),
        ("version: 1\nrequire: ! has(args.fee)", "a.yml", "starts with ! in quotes"),
        ('version: 1\nrequire: "staff" in sender.roles', "a.yml", "around the whole expression"),
        ('{"version": 1,\n}', "a.json", "comma after the last"),
        ('// Ours\n{"version": 1}', "a.json", "no comments"),
        ("\n", "a.json", "is empty"),
    ],
)
def test_a_common_slip_is_named(load, content, name, hint):
    with pytest.raises(ConfigError, match=hint):
        load(content, name)


def test_the_manual_names_every_key():
    page = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    schema = Config.model_json_schema()
    keys = {key for section in [schema, *schema["$defs"].values()] for key in section.get("properties", ())}
    assert keys - named == set()
