from turnout.language.packs import Vocabulary, phrases, spelled, vocabulary


class Routing(Vocabulary):
    # Words that tie a message to the one before it, and name no subject.
    linking = vocabulary("what how about then ok okay instead")
    # What an imported operation's name says that it does to its resource.
    actions = vocabulary("create add get fetch read list update replace delete remove")
    # Deeds that a tool cannot do in passing: how an order for one opens, and the words of a tool that may do it.
    order_to_send = phrases("^(?:please |can you |could you )?(?:send|forward)(?! (?:me|us|back)\\b)")
    may_send = vocabulary(
        "send sent forward post deliver share notify invite transfer pay publish submit dispatch compose",
        "message write create add make book order request schedule",
    )
    order_to_delete = phrases("^(?:please |can you |could you )?(?:delete|erase)")
    may_delete = vocabulary(
        "delete deletion erase remove removal cancel clear drop destroy close archive revoke manage"
    )
    # Ways to ask for information that are not worded as a question about it.
    asking = phrases(
        "tell me about|(?:like|want|wanted|need|wanna) to (?:know|ask|understand)|wondering|explain",
        "info|information on|policy|policies|terms and conditions|(?:opening|working|business) (?:hours|times)",
    )
    # Typed with no apostrophe, they would share nothing with an example. None is then another word.
    contractions = spelled(
        "can't don't won't didn't doesn't isn't aren't wasn't hasn't haven't couldn't i'm i've what's where's that's"
    )
    # An answer does not repeat them.
    question_words = vocabulary("what whats which who whom whose when where wheres why how hows many much")
    # What people ask of any business by a word that its pages seldom use: that word, other ways to ask for it, and
    # what a passage has that gives it.
    unlabelled = (
        (
            "address",
            phrases(
                "located|your (?:address|location)|find (?:you|your)|directions",
                r"where (?:are|r) (?:you|u)|where is (?:the|your) \w+$",
            ),
            phrases("street|road|avenue|boulevard|mall|tower|floor of|find us|visit us"),
        ),
        (
            "opening hours",
            phrases("timings?|(?:when|what time) .*(?:open|close)|are you (?:open|closed)"),
            phrases(r"(?:opens?|closed?|closes|hours)\b.* \d{1,2} ?(?:am|pm|00|30)"),
        ),
        (
            "phone number",
            phrases("your (?:phone|number|whatsapp)|(?:call|phone|reach|contact) you"),
            phrases(r"(?:call|phone|tel|whatsapp)\b.* \d{3,} ?\d{3,}"),
        ),
    )
