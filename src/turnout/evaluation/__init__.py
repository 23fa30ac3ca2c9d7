"""Measures routing on cases, and says which stage to mend."""
