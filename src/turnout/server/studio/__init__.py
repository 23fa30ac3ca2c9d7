"""Studio: the operator's page."""
