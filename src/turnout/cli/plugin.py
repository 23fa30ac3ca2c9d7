"""`--plugin`: the application's own Python, for every command that opens a configuration."""

import importlib
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from turnout.errors import ConfigError

Plugin = Annotated[
    str | None,
    typer.Option(
        metavar="FILE_OR_MODULE",
        envvar="TURNOUT_PLUGIN",
        help="Python whose `tools`, `credentials`, `channels` and so on are passed to Runtime.open.",
    ),
]

# The rest of `Runtime.open`'s arguments are the command's own flags.
ARGUMENTS = ("tools", "credentials", "channels", "model", "decider", "retriever", "classifier", "responder", "clock")


def load_plugin(name: str | None) -> dict[str, Any]:
    """The plugin's attributes that are named like arguments of `Runtime.open`."""
    if name is None:
        return {}
    found = vars(_import(name))
    # `from shop import tools`, where that is a module, is an import and no setting.
    given = {key: found[key] for key in ARGUMENTS if not isinstance(found.get(key), ModuleType | None)}
    if not given:
        raise ConfigError(f"the plugin {name} sets none of: {', '.join(ARGUMENTS)}")
    if "tools" in given:
        given["tools"] = _functions(name, given["tools"])
    return given


def _import(name: str) -> ModuleType:
    path, module = Path(name), name
    is_file = path.suffix == ".py" or path.name != name
    if is_file:
        if path.suffix != ".py" or not path.is_file():
            raise ConfigError(f"the plugin {name} is not a .py file that exists")
        module = path.stem
    # As with `python FILE` and `python -m MODULE`, the plugin can import what lies beside it.
    sys.path.insert(0, str(path.absolute().parent))
    importlib.invalidate_caches()
    try:
        imported = importlib.import_module(module)
    except Exception as error:
        raise ConfigError(f"the plugin {name} cannot be loaded: {_cause(error)}") from error
    if is_file and Path(getattr(imported, "__file__", None) or "").resolve() != path.resolve():
        raise ConfigError(f"the plugin {name} needs another name, since Python already has a module {module!r}")
    return imported


def _cause(error: Exception) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)[1:] if "importlib" not in frame.filename]
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"


def _functions(name: str, tools: Any) -> list[Any]:
    listed = list(tools) if hasattr(tools, "__iter__") else None
    if listed is None or not all(map(callable, listed)):
        raise ConfigError(f"the plugin {name}: `tools` must be a list of functions")
    return listed
