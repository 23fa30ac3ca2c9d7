"""A salon assistant and its booking API, for `turnout demo`."""
