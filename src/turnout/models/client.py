"""The configured models. Pydantic AI is imported only once there is one."""

import asyncio
import importlib
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from turnout.catalog import Config
from turnout.catalog.model import LOCAL, ModelConfig
from turnout.errors import Code, ModelError, needs_extra
from turnout.models.structured import StructuredAnswer

if TYPE_CHECKING:
    from turnout.models.endpoint import Endpoint


@dataclass(frozen=True)
class ModelClient:
    endpoints: "tuple[Endpoint, ...]"
    """The model, then its fallbacks in order."""
    falls_back_locally: bool = False

    async def ask_json(
        self, instructions: str, prompt: str, schema: dict[str, Any], *, timeout: float | None = None
    ) -> StructuredAnswer:
        """One request, to the first model that is not known to be down."""
        for endpoint in self.endpoints:
            if not endpoint.resting:
                return await endpoint.ask_json(instructions, prompt, schema, timeout)
        raise ModelError("The model failed a moment ago, and was not asked again.", Code.MODEL_FAILED)


@dataclass(frozen=True)
class Models:
    main: ModelClient | None
    routing: ModelClient | None


@asynccontextmanager
async def open_models(config: Config, model: object | None = None) -> AsyncIterator[Models]:
    """`model`, a Pydantic AI model or its name, takes the place of the one that `config.model` names."""
    settings = config.model
    if isinstance(model, str):
        settings, model = ModelConfig(name=model), None
    elif model is not None and (settings is None or settings.name == LOCAL):
        settings = ModelConfig(name=type(model).__name__)
    async with AsyncExitStack() as stack:
        main = await _open(stack, config, settings, "model", model)
        if config.routing.model is not None:
            routing = await _open(stack, config, config.routing.model, "routing.model")
        else:
            routing = None if getattr(model, "decides_only", False) else main
        yield Models(main, routing)


async def _open(
    stack: AsyncExitStack, config: Config, settings: ModelConfig | None, key: str, given: object | None = None
) -> ModelClient | None:
    if settings is None or settings.name == LOCAL:
        return None
    os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
    with needs_extra("models", "A language model"):
        # The import takes a second or two, which a running server's event loop cannot spare.
        await asyncio.to_thread(importlib.import_module, "turnout.models.endpoint")
    from turnout.models.endpoint import Endpoint
    from turnout.models.providers import build_model, checked_model
    from turnout.models.settings import checked_settings

    endpoints = []
    while settings is not None and settings.name != LOCAL:
        model = await asyncio.to_thread(build_model, settings, key) if given is None else checked_model(given)
        settings = checked_settings(settings, key)
        await stack.enter_async_context(model)
        endpoints.append(Endpoint(model, settings, trace_content=config.telemetry.content))
        settings, key, given = settings.fallback, f"{key}.fallback", None
    return ModelClient(tuple(endpoints), falls_back_locally=settings is not None)
