"""Imports each OpenAPI file in a folder, times that against parsing the file, and checks the tools' requests.

    python benchmarks/openapi.py FOLDER

Each tool is called with generated arguments against a server on loopback, whatever server its file names.
openapi-core, which shares no code with Turnout's importer, validates what arrives against the original file.
It reads every text/plain body as a string, so it refuses any body where a file asks for a number or a boolean there.
"""

import argparse
import asyncio
import random
import statistics
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft202012Validator
from openapi_core import Config, OpenAPI
from openapi_core.exceptions import OpenAPIError
from openapi_core.testing import MockRequest
from rstr.xeger import Xeger
from werkzeug.datastructures import ImmutableMultiDict

from turnout.catalog import assemble, load_config
from turnout.catalog.config import Limits
from turnout.catalog.documents import read_document
from turnout.catalog.openapi import import_services
from turnout.errors import ToolError
from turnout.tools.toolbox import Caller, open_toolbox

TIMINGS = 5
TRIES = 200
METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}
WORDS = ["plain", "two words", "a&b=c+d", "حجز", "50%"]
FORMATS = {
    "date": "2027-01-03",
    "date-time": "2027-01-03T10:00:00Z",
    "email": "someone@example.com",
    "uri": "https://example.com/a?b=c",
    "uuid": "8f14e45f-ceea-467f-a0e6-2c1d5a7b9e10",
    "byte": "YWJj",
}


class Arguments:
    """Random values that fit a tool's own schema."""

    def __init__(self, schema, seed):
        self.schema, self.random = schema, random.Random(seed)
        self.patterns = Xeger(self.random)

    def generate(self, optional_share):
        validator = Draft202012Validator(self.schema)
        candidates = (self.value(self.schema, optional_share) for _ in range(TRIES))
        return next(filter(validator.is_valid, candidates), None)

    def value(self, schema, share):
        if "$ref" in schema:
            return self.value(self.schema["$defs"][schema["$ref"].rpartition("/")[2]], share)
        if "const" in schema or "enum" in schema:
            return self.random.choice(schema.get("enum") or [schema["const"]])
        if branches := schema.get("oneOf") or schema.get("anyOf"):
            return self.value(self.random.choice(branches), share)
        kind = schema.get("type", "object" if "properties" in schema else "string")
        match self.random.choice(kind) if isinstance(kind, list) else kind:
            case "object":
                fields = {name: it for name, it in schema.get("properties", {}).items() if not it.get("readOnly")}
                wanted = [name for name in fields if name in schema.get("required", []) or self.random.random() < share]
                return {name: self.value(fields[name], share / 2) for name in wanted}
            case "array":
                return [self.value(schema.get("items") or {}, share) for _ in range(schema.get("minItems") or 2)]
            case "integer" | "number":
                lowest = int(schema.get("minimum", 1))
                return self.random.randint(lowest, int(min(schema.get("maximum", lowest + 99), lowest + 99)))
            case "boolean":
                return self.random.random() < 0.5
            case "string" if "pattern" in schema:
                return self.patterns.xeger(schema["pattern"])
            case "string":
                text = FORMATS.get(schema.get("format")) or self.random.choice(WORDS)
                return text.ljust(schema.get("minLength", 0), "x")[: schema.get("maxLength")]
        return None


class Recorder(BaseHTTPRequestHandler):
    def record(self):
        url = urlsplit(self.path)
        self.server.last = MockRequest(
            self.server.url,
            self.command,
            url.path,
            args=ImmutableMultiDict(parse_qsl(url.query, keep_blank_values=True)),
            headers=dict(self.headers),
            data=self.rfile.read(int(self.headers.get("Content-Length", 0))) or None,
            content_type=self.headers.get("Content-Type", ""),
        )
        self.send_response_only(204)
        self.end_headers()

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_TRACE = record


def parse(path):
    return read_document(path, Limits().spec_bytes, "limits.spec_bytes")


def cpu_seconds(work):
    timings = []
    for _ in range(TIMINGS):
        start = time.process_time()
        work()
        timings.append(time.process_time() - start)
    return statistics.median(timings)


def operations_of(document):
    return [node for item in document["paths"].values() for key, node in item.items() if key in METHODS]


def validator_for(document, url):
    """The file as it is, apart from its servers and the credentials that it asks for."""
    for node in [document, *document["paths"].values(), *operations_of(document)]:
        node.pop("servers", None)
        node.pop("security", None)
    document["servers"] = [{"url": url}]
    return OpenAPI.from_dict(document, config=Config(spec_validator_cls=None))


async def check_requests(loaded, validator, server, samples):
    """How many requests were valid, and why each other one was not."""
    valid, problems = 0, defaultdict(list)
    async with open_toolbox(loaded) as toolbox:
        for tool in toolbox.catalog.tools.values():
            generator = Arguments(tool.input, seed=tool.id)
            for sample in range(samples):
                arguments = generator.generate(optional_share=sample / max(samples - 1, 1))
                if arguments is None:
                    problems[tool.id].append("no arguments could be generated")
                    continue
                try:
                    await toolbox.call(tool.id, arguments, Caller())
                    validator.validate_request(server.last)
                    valid += 1
                except ToolError as error:
                    problems[tool.id].append(f"not sent: {error.message}")
                except OpenAPIError as error:
                    problems[tool.id].append(str(error)[:200])
    return valid, problems


def report(path, server, samples):
    loaded = load_config({"version": 1, "services": {"api": {"openapi": str(path), "base_url": server.url}}})
    document = parse(path)
    catalog = assemble(loaded, *import_services(loaded))
    parsing = cpu_seconds(lambda: parse(path))
    importing = cpu_seconds(lambda: assemble(loaded, *import_services(loaded)))
    valid, problems = asyncio.run(check_requests(loaded, validator_for(document, server.url), server, samples))
    print(
        f"| {path.name} | {len(catalog.tools)} of {len(operations_of(document))} | {importing * 1000:.0f} "
        f"| {importing / parsing:.1f} | {valid} of {len(catalog.tools) * samples} |"
    )
    refusals = [f"{tool}: {len(reasons)} not valid, such as: {reasons[0]}" for tool, reasons in problems.items()]
    return [f"{path.name}: {line}" for line in [*catalog.warnings, *refusals]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=int, default=5, help="requests a tool, from required arguments only to all")
    options = parser.parse_args()
    notes = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("| file | operations imported | import, CPU ms | ratio to parsing | valid requests |")
        print("|---|---:|---:|---:|---:|")
        for path in sorted(options.folder.iterdir()):
            if path.suffix in (".json", ".yaml", ".yml"):
                notes += report(path, server, options.samples)
        server.shutdown()
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
