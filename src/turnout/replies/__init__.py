"""Everything that is said to a person: questions, reports, templates and plain renderings."""
