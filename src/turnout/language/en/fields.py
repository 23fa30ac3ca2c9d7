from turnout.language.packs import Vocabulary, table


class Fields(Vocabulary):
    """Names for the words that many APIs give their fields. A catalog names its other fields with `x-title`."""

    names = table("")
    # What people call a parameter beside its name.
    everyday = table("date = day | time = hour")
