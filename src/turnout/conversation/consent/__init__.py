"""Consent: what was last asked of whom (`rules`), and what an answer to it means (`meaning`)."""
