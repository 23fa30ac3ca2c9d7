"""One request to a language model, adapted to its provider."""
