from turnout.language.packs import Vocabulary, phrases, vocabulary


class Dialogue(Vocabulary):
    """Words that say what a message does to the conversation."""

    # The plain form of "drop it", which is too short to be ranked well.
    cancel = "cancel"
    recipients = vocabulary("me us")
    # These ask for a value to be changed, whether in an open request or in a finished one.
    altering = phrases(
        "changed?|move|re ?sched\\w+|postpone|push|shift|switch|update|edit|modify|amend|delay|bring forward|rebook"
    )
    mistaken = phrases("wrong|different|mistake|typo")
    further_page = phrases("more|older|earlier|previous|next|others?|rest|else|page(?: \\d+)?|further|continue")
    around_a_page = vocabulary("any anything show see list give there have got load than those these ones before")
    asides = vocabulary("btw way wait hang hold hey hi hello sec")
    # What a tool's description says when it takes requests for a person, or complaints.
    support = phrases(
        "support (?:ticket|request|case|agent|team)|(?:open|create|raise|file) (?:an? )?(?:new )?ticket",
        "human|escalat\\w+|complaints?|(?:live|real) (?:agent|person)|call ?back",
    )
