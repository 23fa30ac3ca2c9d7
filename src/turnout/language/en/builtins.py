from turnout.language.packs import Wording


class Builtins(Wording):
    """The titles of the tools that Turnout adds to a catalog."""

    search_documents = "Answer a question from the documents"
