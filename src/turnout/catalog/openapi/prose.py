"""A specification's descriptions as plain text. OpenAPI allows Markdown in them, and so HTML."""

import html
import re

# Only HTML's own tags: `<order id>` in a description is a placeholder.
_BREAKS = "p|br|div|li|ul|ol|tr|table|thead|tbody|h[1-6]|hr|pre|blockquote|details|summary|dl|dt|dd"
_INLINE = "a|b|i|u|em|strong|code|span|small|sup|sub|kbd|tt|font|img|td|th"
_TAG = re.compile(rf"</?(?:({_BREAKS})|{_INLINE})(?:\s+[\w-]+\s*=[^<>]*|\s*/?)>", re.IGNORECASE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_ENTITY = re.compile(r"&#?\w+;")
_BLANK_LINES = re.compile(r"\n\s*\n")


def plain_text(text: str) -> str:
    if "](" in text:
        text = _LINK.sub(r"\1", text)
    if "<" in text and _TAG.search(text):
        if text.lstrip().startswith("<"):  # In HTML, unlike Markdown's lists, a line break is only a space.
            text = " ".join(text.split())
        text = _BLANK_LINES.sub("\n", _TAG.sub(lambda tag: "\n" if tag[1] else "", text)).strip()
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
