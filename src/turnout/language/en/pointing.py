from turnout.language.packs import Vocabulary, vocabulary


class Pointing(Vocabulary):
    """How people point at one item among several."""

    fillers = vocabulary(
        "the a an one option number no nr choice item please pls plz thanks thank you i d ll like want take choose",
        "pick go with mean meant that this it is s its my on at for of ok okay yes yeah just let",
    )
    last = vocabulary("last latter final bottom")
    second_thoughts = vocabulary("no sorry actually instead")
    # Before a date, these say that it is the item's own, that it is the new one, or nothing.
    owning = vocabulary("my our from")
    leading_to = vocabulary("to until till into")
    before_a_date = vocabulary("the this next on at")
    attached_to: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    recipients = vocabulary("me us")
    cancel = "cancel"
