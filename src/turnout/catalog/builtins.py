"""The read tools that a service gets for its fixed answers and its documents."""

from turnout.catalog.base import in_language
from turnout.catalog.services import AnswerConfig, ServiceConfig, ToolConfig
from turnout.language.en.builtins import Builtins
from turnout.language.packs import LANGUAGES, said

SEARCH_DOCUMENTS = "search_documents"
"""The tool's id is the service's name, a dot and this."""

_QUERY = {"type": "string", "description": "The question, in the person's own words."}


def answer_tool(answer_id: str, answer: AnswerConfig) -> ToolConfig:
    name = answer_id.replace("_", " ").replace("-", " ").capitalize()
    return ToolConfig(
        description=in_language(answer.title, "en") if answer.title else name,
        title=answer.title,
        examples=answer.examples,
        effect="read",
        reply=answer.reply,
    )


def documents_tool(name: str, service: ServiceConfig) -> ToolConfig:
    return ToolConfig(
        description=f"Search the documents for passages that answer a question. {service.description or name}",
        title={language: said(Builtins, language).search_documents for language in LANGUAGES},
        input={"type": "object", "properties": {"query": _QUERY}, "required": ["query"]},
        effect="read",
    )
