from turnout.language.packs import Vocabulary, table


class Dialects(Vocabulary):
    """Everyday and chat words under their standard form. One that usually means something else is left out."""

    standard = table("""
        you = u | your = ur | please = pls plz | want to = wanna
    """)
