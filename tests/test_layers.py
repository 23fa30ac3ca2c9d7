"""Which package may import which, and what must stay out of the state machine and out of start-up."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src" / "turnout"
BASE = {"errors", "clock", "telemetry", "records", "attachments"}
CORE = ["language", "catalog", "models", "tools", "knowledge", "routing", "extraction", "replies"]
CORE += ["conversation", "deciders", "storage", "effects", "hosts", "channels", "runtime"]
MAY_IMPORT = {name: set(CORE[:index]) for index, name in enumerate(CORE)} | {
    "models": {"catalog"},
    "extraction": {"language", "catalog"},
    "replies": {"language", "catalog"},
    "conversation": {"language", "catalog", "extraction"},
    "storage": {"catalog", "conversation", "language"},
    "tools": {"catalog"},
    "testing": {*CORE, "evaluation"},
    "integrations": {*CORE, "server"},
    "evaluation": set(CORE),
    "demo": set(CORE),
    "server": {*CORE, "evaluation", "testing"},
    "cli": {*CORE, "evaluation", "testing", "server", "demo"},
}


def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text())))


def nodes(package):
    return [node for path in (SOURCE / package).rglob("*.py") for node in nodes_of(path)]


def imports(package):
    return imports_in(nodes(package))


def imports_in(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", sorted(path.parent.name for path in SOURCE.glob("*/__init__.py")))
def test_a_package_imports_only_those_below_it(package):
    used = {name.split(".")[1] for name in imports(package) if name.startswith("turnout.")}
    assert used - MAY_IMPORT[package] - BASE - {package} == set()


def test_no_files_import_each_other():
    """Lazy imports and those for types count too. Only the top package names modules that import it."""
    paths = {".".join(path.relative_to(SOURCE.parent).with_suffix("").parts): path for path in SOURCE.rglob("*.py")}
    modules = {name.removesuffix(".__init__"): path for name, path in paths.items() if name != "turnout.__init__"}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_in(nodes_of(path))}
        for module, path in modules.items()
    }
    TopologicalSorter(graph).prepare()  # Raises CycleError, which names the files.


def test_the_state_machine_has_no_io_no_clock_and_no_chance():
    forbidden = (
        "asyncio",
        "time",
        "os",
        "pathlib",
        "socket",
        "sqlite3",
        "httpx2",
        "random",
        "secrets",
        "uuid",
        "logging",
    )
    assert [name for name in imports("conversation") if name.split(".")[0] in forbidden or "clock" in name] == []
    assert not any(isinstance(node, ast.AsyncFunctionDef) for node in nodes("conversation"))
    assert not any(isinstance(node, ast.Attribute) and node.attr in ("now", "today") for node in nodes("conversation"))


@pytest.mark.parametrize("arguments", [["-c", "from turnout import Runtime, Router"], ["-m", "turnout", "--help"]])
def test_starting_loads_no_extra(arguments):
    log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in log.stderr.splitlines()}
    extras = {"pydantic_ai", "openai", "onnxruntime", "tokenizers", "huggingface_hub", "fastapi", "mcp", "temporalio"}
    assert "turnout" in loaded
    assert loaded & extras == set()
