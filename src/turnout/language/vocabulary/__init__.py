"""The words that the rules read, in English, Standard Arabic and the main dialects."""
