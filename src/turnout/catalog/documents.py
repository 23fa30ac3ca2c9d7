"""Reading a YAML or JSON file into plain JSON values."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from turnout.errors import ConfigError

_TAG = "tag:yaml.org,2002:"


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML 1.2 scalars. Under 1.1, `17:00` is the number 1020, `no` is false and `2027-01-03` is no string."""

    yaml_implicit_resolvers: dict[str, Any] = {}

    def __init__(self, data: bytes, verbatim: Collection[str]) -> None:
        super().__init__(data)
        self._verbatim = verbatim

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[str, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value in seen:
                problem = f"the key {key.value!r} appears twice" if isinstance(key.value, str) else "a key must be text"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        self.flatten_mapping(node)
        return {
            key.value: value.value
            if key.value in self._verbatim and isinstance(value, yaml.ScalarNode)
            else self.construct_object(value, deep=deep)
            for key, value in node.value
        }


for _name, _pattern, _first in [
    ("null", r"~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"[-+]?(0|[1-9][0-9]*)", "-+0123456789"),
    ("float", r"[-+]?(\.[0-9]+|(0|[1-9][0-9]*)(\.[0-9]*)?)([eE][-+]?[0-9]+)?", "-+.0123456789"),
    ("merge", r"<<", "<"),
]:
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), list(_first))


def read_document(path: Path, max_bytes: int, limit_name: str, *, verbatim: Collection[str] = ()) -> Any:
    """The file's content. Aliases in YAML are shared, not copied, so whoever walks it must bound the walk.

    In YAML, a scalar under one of the `verbatim` keys is the text as written, even if it looks like a number.
    """
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > max_bytes or len(data := file.read(max_bytes + 1)) > max_bytes
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}") from error
    if too_large:
        raise ConfigError(f"{path}: larger than {max_bytes:,} bytes ({limit_name})")
    try:
        return json.loads(data) if path.suffix.lower() == ".json" else _Loader(data, verbatim).get_single_data()
    except json.JSONDecodeError as error:
        raise ConfigError(f"{path}: line {error.lineno}: not valid JSON: {error.msg}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}: line {line}: not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise ConfigError(f"{path}: not readable as text; save it as UTF-8") from error
    except RecursionError as error:
        raise ConfigError(f"{path}: nested too deeply") from error
