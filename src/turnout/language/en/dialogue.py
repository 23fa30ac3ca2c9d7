from turnout.language.packs import Vocabulary, phrases, vocabulary

_VISIT = "(?:booking|appointment|appt|reservation)"
_ASKING_FOR_A_VISIT = f"(?:want|need|like|get) an? {_VISIT}|(?:fit|squeeze) (?:me|us) in"


class Dialogue(Vocabulary):
    """Words that say what a message does to the conversation."""

    # The plain form of "drop it", which is too short to be ranked well.
    cancel = "cancel"
    recipients = vocabulary("me us")
    # These ask for a value to be changed, whether in an open request or in a finished one.
    altering = phrases(
        "changed?|move|re ?sched\\w*|postpone|push|shift|switch|update|edit|modify|amend|delay|bring forward|rebook"
    )
    cancelling = phrases(
        "cancel(?:l?ing)?|call off|delete|remove|stop|unbook|unsubscribe|take me off|get rid of|^drop(?! off| by| in)",
        "no longer (?:need|want)|don ?t (?:need|want)(?=(?: \\w+){1,4} any ?more)",
    )
    negators = phrases("no|not|never|t|dont|cant|wont|cannot|mistake|off|out|drop|skip|scrap|forget|mind")
    making = phrases(
        "book|reserve|(?<!my )(?<!the )schedule|create|join|enroll?|register|sign (?:me |us )?up|put (?:me|us) down",
        f"buy|subscribe|(?:make|place|set up) (?:an?|another)|(?:an? |^)new (?:{_VISIT}|order)|{_ASKING_FOR_A_VISIT}",
    )
    absent = phrases(
        "(?:can ?t|cannot|can not|won ?t|will not|not (?:gonna|going to)|unable to|not able to)(?: be able to)? "
        "(?:come|make it|make|attend|be there|be home|be in|do(?= \\w+day| to\\w+| the \\d))|not coming"
    )
    # These are about a visit, whatever the business calls one.
    visiting = phrases(f"re ?sched\\w*|postpone|rebook|{_ASKING_FOR_A_VISIT}")
    often_misspelt = vocabulary("cancel reschedule")
    # With these, an unknown word may be the name of something that is on offer.
    wanting = phrases(
        "want|wanna|need|like|(?:can|could|may) (?:i|we)|get me|g[ie]+mme|give me|add",
        "i ?ll (?:take|have)|please|pls|plz",
    )
    in_stock = phrases("do (?:you|u)(?: guys)? (?:have|sell|stock|carry)|(?:you|u) got|in stock")
    mistaken = phrases("wrong|different|mistake|typo")
    further_page = phrases("more|older|earlier|previous|next|others?|rest|else|page(?: \\d+)?|further|continue")
    around_a_page = vocabulary("any anything show see list give there have got load than those these ones before")
    asides = vocabulary("btw way wait hang hold hey hi hello sec")
    # What a tool's description says when it takes requests for a person, or complaints.
    support = phrases(
        "support (?:ticket|request|case|agent|team)|(?:open|create|raise|file) (?:an? )?(?:new )?ticket",
        "human|escalat\\w+|complaints?|(?:live|real) (?:agent|person)|call ?back",
    )
