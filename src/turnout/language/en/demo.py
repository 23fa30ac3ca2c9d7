from turnout.language.packs import Wording


class Demo(Wording):
    """What a visitor to the demo might write."""

    starters: tuple[str, ...] = (
        "Book a haircut on Tuesday at 5pm",
        "Cancel my Tuesday booking",
        "What is your cancellation policy?",
    )
