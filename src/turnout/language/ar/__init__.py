"""Arabic: the standard language and the main dialects."""
