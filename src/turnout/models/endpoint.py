"""One model at one provider: a request with its time limit, its errors and its span."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any

from opentelemetry import metrics, trace
from pydantic_ai import direct
from pydantic_ai.messages import InstructionPart, ModelMessage, ModelRequest, ModelResponse, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.models.instrumented import InstrumentationSettings
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.output import OutputObjectDefinition
from pydantic_core import from_json

from turnout.catalog.model import ModelConfig
from turnout.clock import give_way
from turnout.errors import Code, ModelError
from turnout.models.failures import is_outage, model_error
from turnout.models.settings import profile_of, request_settings
from turnout.models.structured import StructuredAnswer

REST_SECONDS = 15  # How long a fallback serves alone, so that not every step waits for a provider that is down.
_DURATION_BUCKETS = [0.01 * 2**power for power in range(14)]  # As the GenAI conventions advise.


class Endpoint:
    def __init__(self, model: Model, settings: ModelConfig, *, trace_content: bool = False) -> None:
        self.model = model
        self.settings = settings
        self.reads_pictures = settings.pictures and profile_of(model).get("supports_image_input", True)
        self._request_settings = {kind: request_settings(model, settings, converses=kind) for kind in (True, False)}
        self._rests_until = 0.0
        self._instrument = _telemetry_is_configured() and InstrumentationSettings(
            tracer_provider=trace.get_tracer_provider(),
            meter_provider=metrics.get_meter_provider(),
            include_content=trace_content,
            include_model_request_parameters=trace_content,
        )
        self._sent_to = _Discreet(model, self._failed) if self._instrument else model
        meter = metrics.get_meter_provider().get_meter("turnout")
        self._duration = meter.create_histogram(
            "gen_ai.client.operation.duration", "s", explicit_bucket_boundaries_advisory=_DURATION_BUCKETS
        )

    @property
    def resting(self) -> bool:
        """It was down a moment ago, and has a fallback."""
        return time.monotonic() < self._rests_until

    async def request(
        self,
        messages: Sequence[ModelMessage],
        parameters: ModelRequestParameters,
        timeout: float | None = None,
        *,
        converses: bool = True,
    ) -> ModelResponse:
        """Unless it `converses`, no later request will begin with these messages, so they are not cached."""
        await give_way()
        started, failure = time.monotonic(), None
        limit = min(timeout or self.settings.timeout, self.settings.timeout)
        try:
            async with asyncio.timeout(limit):
                response = await direct.model_request(
                    self._sent_to,
                    messages,
                    model_settings=self._request_settings[converses],
                    model_request_parameters=parameters,
                    instrument=self._instrument,
                )
            if response.finish_reason == "content_filter":
                raise ModelError("The model refused to answer, or its provider's content filter stopped it.")
            return response
        except Exception as error:
            failure = self._failed(error, hurried=isinstance(error, TimeoutError) and limit < self.settings.timeout)
            raise failure from None
        finally:
            if self._instrument:
                self._record(time.monotonic() - started, failure)

    async def ask_json(
        self, instructions: str, prompt: str, schema: dict[str, Any], timeout: float | None
    ) -> StructuredAnswer:
        parameters = self.json_parameters([InstructionPart(instructions)], schema)
        response = await self.request([ModelRequest([UserPromptPart(prompt)])], parameters, timeout, converses=False)
        if fault := why_unfinished(response):
            raise ModelError(f"The model's answer could not be used: {fault}.", Code.MODEL_BAD_OUTPUT)
        try:
            value = read_json_object(response.text or "")
        except ValueError:
            raise ModelError("The model's answer is not a JSON object.", Code.MODEL_BAD_OUTPUT) from None
        return StructuredAnswer(value, response.usage.input_tokens, response.usage.output_tokens)

    def json_parameters(self, instructions: list[InstructionPart], schema: dict[str, Any]) -> ModelRequestParameters:
        """The provider enforces the schema where it can. Elsewhere the schema goes into the prompt."""
        enforced = profile_of(self.model).get("supports_json_schema_output", False)
        return ModelRequestParameters(
            instruction_parts=instructions,
            output_mode="native" if enforced else "prompted",
            output_object=OutputObjectDefinition(schema, name="answer"),
        )

    def _failed(self, error: Exception, *, hurried: bool = False) -> ModelError:
        """A model that missed a caller's shorter time limit is not taken to be down."""
        if self.settings.fallback is not None and is_outage(error) and not hurried:
            self._rests_until = time.monotonic() + REST_SECONDS
        return model_error(error, self.model.model_name, self._secrets())

    def _secrets(self) -> list[str]:
        provider = self.model.provider
        keys = [self.settings.api_key and self.settings.api_key.get_secret_value()]
        keys += self.settings.settings.get("extra_headers", {}).values()
        if provider is not None:
            keys += [provider.credential_from_env(), getattr(provider.client, "api_key", None)]
        return [key for key in keys if isinstance(key, str) and key]

    def _record(self, seconds: float, failure: ModelError | None) -> None:
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": self.model.system,
            "gen_ai.request.model": self.model.model_name,
        }
        if failure is not None:
            attributes["error.type"] = failure.code.value
        self._duration.record(seconds, attributes)


class _Discreet(WrapperModel):
    """Replaces a provider's error before the span around the request records it."""

    def __init__(self, model: Model, safe_error: Callable[[Exception], ModelError]) -> None:
        super().__init__(model)
        self._safe_error = safe_error

    async def request(self, *args: Any, **kwargs: Any) -> ModelResponse:
        try:
            return await self.wrapped.request(*args, **kwargs)
        except Exception as error:
            raise self._safe_error(error) from None


def why_unfinished(response: ModelResponse) -> str | None:
    """Such an answer may look whole: half a sentence is still text, and a call may lack its last arguments."""
    if response.finish_reason == "length":
        return "it was cut off at the limit on its length"
    return "the provider could not finish it" if response.finish_reason == "error" else None


def read_json_object(text: str) -> dict[str, Any]:
    """Models wrap JSON in a code fence or a sentence. Raises ValueError if there is no object inside."""
    value: dict[str, Any] = from_json(text[text.index("{") : text.rindex("}") + 1], allow_inf_nan=False)
    return value


def _telemetry_is_configured() -> bool:
    """Until an SDK is set up, the API hands out stand-ins from its own modules."""
    providers = (trace.get_tracer_provider(), metrics.get_meter_provider())
    stand_ins = ("opentelemetry.trace", "opentelemetry.metrics")
    return any(not type(provider).__module__.startswith(stand_ins) for provider in providers)
