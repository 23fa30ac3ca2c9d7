from turnout.language.packs import Vocabulary, phrases, table, vocabulary


class Consent(Vocabulary):
    """What people say around a yes. Patterns are matched against words with their apostrophes dropped."""

    # Wherever one of the next six stands, the message is not a whole yes.
    negation = """never, neither, nor, none, nothing, without, can't, cannot, won't, isn't, aren't, doesn't, didn't,
        wasn't, wouldn't, shouldn't, couldn't, haven't, ain't, nvm, negative, incorrect, inaccurate, disagree"""
    forbids = phrases()  # A verb that holds its own negation.
    condition = """if, unless, provided, providing, assuming, as long as, so long as, on condition, in case, depends,
        depending, subject to, only, once, until, till, as soon as, when i, when you, when we, when it, when it's,
        when they, when she, when he, when my, whenever, otherwise, make sure, be sure, ensure, must, has to be,
        needs to be, better be, when, where i, where we, wherever, pending, contingent, while"""
    postponement = """later, first, before, after, afterwards, yet, hold, pause, wait for, a minute, a min, a sec,
        a second, a moment, a bit, a while, one minute, one min, another time, some other time, next time, someday,
        let me think, let me check, let me see, let me ask, let me look, lemme, think about, thinking, think it over,
        consider, sleep on, get back to you, come back to, let you know, i'll see, we'll see, i'll check, i'll ask,
        i'll think, i'll tell you, i'll call, i'll decide, i'll confirm, i will confirm, i'll do it, i will do it,
        have to, need to, got to, gotta, want to go, check with, double check, to check, to ask, to think, to decide,
        myself, brb, too late, ✋, 🛑, ⏳, ⌛, ⏸, ⛔"""
    hedge = """maybe, perhaps, probably, possibly, might, guess, suppose, i think so, kind of, kinda, sort of, almost,
        mostly, nearly, partly, unsure, dunno, idk, doubt, wonder, worried, confused, whatever, yeah right, as if,
        i wish, you wish, in your dreams, kidding, joking, jk, sarcasm, would have, would've, could have, i'm good,
        i am good, i'm fine, i am fine, i'm ok, i'm okay, i am ok, i'm alright, we're good, i'm done, as it is, as is,
        pass, skip, keep, ignore, disregard, forget, take it back, take that back, hope, hopefully, are you sure,
        you sure, really sure, good question, good to know, huh, ❓, ❔, ⚠, nice try, good one, very funny, good luck,
        big deal, no deal, fat chance, go away, go figure, go back, i'll go, i will go, good for you, sure you did,
        sure you are, you're good, thanks anyway, thanks though, i'm all good, i'm all set, we're fine, we're ok,
        that's enough, that's ok thanks, that's okay thanks, it's ok thanks, it's okay thanks, it's fine thanks,
        in theory, in principle, ideally, tentatively, provisionally, for now, likely, presumably, apparently,
        supposedly, i assume, i reckon, or so, ish, sorta, kind of sure, pretty sure, fairly sure, 🙃, i am done,
        we're done, was done, have done, i've done"""
    alternative = """instead, rather, prefer, preferably, change, changed, switch, swap, replace, different, other,
        else, elsewhere, earlier, sooner, cheaper, bigger, larger, smaller, longer, shorter, better, less, fewer,
        extra, half, double, joining, bringing, coming with, coming along, what about, how about, should be,
        supposed to, meant, have it in, come in"""
    # These speak against a request, and so for its undoing: "yes, cancel it, I can't make it".
    obstacle = """busy, sick, ill health, unwell, away, travelling, traveling, meeting, clash, conflict, came up,
        come up, too much, too many, too early, too far, too high, too soon, too long, too big, too small, too good,
        too expensive, pricey for, problem, issue, mistake, mistaken, forgot, missed, misunderstood, misheard,
        mixed up, messed up, that day, that time, working, by accident, accidentally, typo, already, moved, old,
        broken, damaged, bad, terrible, awful, ridiculous, unfortunately, afraid, don't need, do not need, no longer,
        anymore, any more, can't make it, cannot make it, can't come, won't make it, won't be able, doesn't fit,
        didn't fit, i don't want it anymore, sadly, at work, out of town, abroad, on holiday, on vacation, broke, lost,
        stolen, stole, emergency, plans changed, change of plans, can't attend, can't be there, can't go, cannot come,
        cannot attend, no use for, don't use, won't be able to make it, unable to make it, not going to make it,
        not gonna make it, can no longer make it, can't make it anymore, have to travel, have to work, have to leave"""
    # These only look like one of the above.
    innocent = """no changes, no change, nothing else, nothing more, nothing to change, that's all, that is all,
        keep up, keep going, keep me posted, couldn't be better, even better, by the way, btw, after that, after all,
        once again, once more, i'm sure, i am sure, what kind of, what sort of, which kind of, how long until,
        how long till, how long before, time before, wait before, have to wait, do i have to, do we have to,
        do i need to, do we need to, will i have to, will i need to, whether or not, wondering if, wondering whether,
        in case i need, no rush, no need to change anything, nothing to add, nothing wrong, no mistakes,
        no further changes, no other changes, no questions, can't thank you enough, couldn't be happier,
        could not be happier, before i forget, one more thing, one more question, one question, quick question,
        just one question, while i have you, while you're at it, out of curiosity, just curious, just wondering,
        bus stop, the wait, non stop, nonstop, need to know, as well as if, when is, when's, when are, when does,
        when do, when did, when will, when would, when can, when should, when exactly, when and where"""
    good_after_all = "i'm good with, i am good with, i'm fine with, i am fine with, i'm ok with, i'm okay with"
    # The word after one of these is a form of address.
    vocative = ""
    # The prepositions that a language writes onto the next word.
    attached_prepositions = ""
    # What a yes calls the thing that it agrees to.
    objects = vocabulary("it them")
    # Only these are read through a slip. With more, ordinary words would pass for them: "sell" for "swell".
    often_mistyped = vocabulary(
        "yes yeah okay sure please thanks thank correct confirm confirmed perfect great sounds ahead proceed alright",
        "absolutely definitely certainly exactly right good fine works awesome excellent wonderful that thats this",
        "everything information agreed course looks details enough",
    )
    # Words in their own right, which are one slip away from one of those.
    no_slips = vocabulary("collect greet thinks tanks user")

    # Verbs by the kind of deed, so that "yes, reserve it" agrees to a booking and "yes, cancel it" does not.
    deeds: dict[str, str] = {  # noqa: RUF012
        "undo": """cancel, cancelling, canceling, cancelled, canceled, cancellation, delete, deleted, deletion, remove,
            removed, erase, drop, call it off, get rid of, unsubscribe, terminate, revoke, void, cancel that one,
            cancel this one""",
        "return": "refund, refunded, return, send it back, exchange",
        "stop": "freeze, block, lock, suspend, disable, deactivate, close, turn off",
        "move": "reschedule, rescheduled, move, move it, postpone, update, modify, edit, rename",
        "get": """book, booked, reserve, reserved, schedule, buy, purchase, order, place, get, get it, rent, create,
            make, add, added, save, set, register, arrange, grab""",
        "send": "send, sent, transfer, pay, wire, post, share, send it over, send over, send it off",
        "play": "play, start, cast, put it on, watch, listen to",
    }
    # What any request may be called.
    request_nouns = """request, order, booking, appointment, reservation, ticket, tickets, transaction, payment,
        purchase, slot, item, items, money, funds, amount"""
    # What a restated number counts.
    units = "people, persons, person, guests, adults, of us, number, #, o'clock, total"
    currencies = table("""
        dollar = dollars, dollar, bucks, usd, $ | euro = euros, euro, eur, € | pound = pounds, quid, £, gbp, egp
        riyal = riyals, riyal, sar | dirham = dirhams, dirham, aed | dinar = dinars, dinar
    """)

    question_word = phrases(
        "(?:(?:from|to|at|in|on|for|by) )?(?:whats?|whatll|whereabouts|wheres|whens?|which|whos?|whom|whose|hows?|why)"
        "(?! (?:i|we|id|ive)\\b)",
        # "Where Sam works" names a place.
        "(?:from |to )?where(?= (?:is|are|r|am|was|do|does|did|will|can|would|should|shall|exactly|you|u|to)\\b)",
    )
    # In some languages a question word may stand anywhere in its sentence.
    question_word_anywhere = phrases("how (?:much|many|long|far)|what time|(?:when|where)$")
    inversion = phrases(
        "(?:is|are|was|were|will|would|does|did|has|can|could|may|should|shall)"
        " (?:i|we|you|u|it|they|he|she|there|that|this|the|their|its|my|your|these|those|any)",
        "(?:do|have|am) (?:i|we|you|u|they)|any",
    )
    # These open a question only before a question mark.
    weak_inversion = phrases("is|are|does|do|was|will|would|has")
    asks_to_be_told = phrases(
        "tell|let (?:me|us) know|(?:i|you|to|also) know|find out|show|list|remind me|inform|curious|wondering",
        "check (?:if|whether)|(?:can|could|may) (?:i|we) (?:also )?(?:see|view)",
    )
    # With one of `topics`, these ask for information: "give me the address".
    asks_to_be_given = phrases("give|get|send|have|need|want|like|provide|find|look up|share|text|email|check")
    topics = phrases(
        "address|located|location|directions|number|phone|contact|price[sd]?|pricing|pricey|costs?|total|fares?|fees?",
        "rates?|ratings?|rated|hours|open|details|information|info|receipt|invoice|confirmation|reference|link",
        "name|duration|status|balance|policy|parking|wi ?fi|pets?|eta|costly|expensive|refundable",
    )
    wish = phrases(
        "(?:can|could|would|will) (?:you|u)|possible|please|pls|wants?|wanna|(?<!do i )(?<!do we )needs?|id",
        "(?<!that )(?<!it )would|ill|i will|lets|let me",
        "(?:can|could|may|shall) (?:i|we) (?:get|have|take|do|make|go|come|use|try)|use|put|include",
    )
    qualifying = phrases("for|at|with|in|on|to|from|by|under")
    names_a_value = phrases("to be|should|under|(?<!well )as(?! well)")
    # After a mere "ok", a question about one of these still weighs the call.
    about_their_service = phrases("^(?:do|does) (?:you|u|they)")
    stakes = phrases("fees?|charged?|charges|penalty|lose|refund\\w*|safe|secure|risk\\w*|free|mandatory|binding")
    suggestion = phrases("available|possible|ok|okay|alright|fine|work|an option")
    availability = phrases("available|availability|free|possible|have|got|slots?|openings?|work|ok|okay")
    # A request that opens or ends so stands beside the first one, not in its place.
    besides = phrases("^(?:and|plus|then|next|now|after that)|also|too$|as well|another|by the way|btw")
    second_one = phrases("also|too$|as well|another")
    refers_back = phrases("it|them|that(?! i)|this one")
    # After these, a telling word is about the call, or only echoes the question: "as I said", "yes I have".
    describes = phrases(
        "(?:what|as|like|all|everything|how|where|the (?:one|way|thing|deal)) (?:i|we|id|im|ive|you|it)",
        "(?:i|you|it) (?:have|has|was)$|my needs$|all ready$|(?:im|am|are) ready$",
        "(?:it|that) (?:up|out)$|(?:good|great|nice) (?:work|job)$|(?:good|fair|fine) enough$|thats? was$",
        "(?:will|would|should|itll|thatll) work$",
    )
    # With the call's own noun, these stand for its deed: "make the transfer".
    light_verbs = vocabulary("make do place complete process finish begin start put")
    # Said of tomorrow's weekday, one of these means a week later.
    next_ = phrases("next|coming")
    subjects = vocabulary("i im ive id ill we were you my our")
    permission = phrases("^you (?:can|may)")
    order = phrases("\\w+ (?:my|the|this|that|our)")
    pointing = vocabulary("this that these those")
    linking = vocabulary("is are sounds looks seems works suits")
    # A description that has one of these goes on to list choices.
    listing = phrases("or|and|optionally|either|such as")
    narrowing = vocabulary("just")
    from_ = vocabulary("from")
    # A question that opens so takes issue with the call.
    challenge = phrases("why|who (?:said|told|asked)|what (?:do you mean|did you|are you doing|is this|for|happens)")
    joint = phrases("and|also|plus|then|after that|by the way|btw|please|pls|just|so|now|oh")
    speaker = phrases("i|im|ive|we|weve|my|our|she|shes|he|hes|its|it|you|youre|youve|thats|that|this|been|finally")
    listener = phrases("you|youre|youve")
    # A remark with one of these picks something: "happy with the blue one".
    picks = phrases("ones?|(?:happy|happier|fine|good|ok|okay|go|going) (?:with|to|for)|^(?:the|my) \\w+(?: \\w+)?$")
    the_call = phrases("that|thats|thatll|thatd|this|it|its|itll|everything|everythings|all")
    # Before an undoing, praise with one of these may say that the thing can stay: "it works", "I'm happy".
    content_as_it_is = phrases("(?<!thats )(?<!that is )(?<!got )it|its|they|theyre|im|i am|were|we are")
    several = phrases("both|each|every|all (?:of )?(?:them|these|those|us|my|the (?!details|info))|for (?:us|them)$")
    # These stand for whoever the call names as its receiver. Otherwise they bring in someone new.
    third_persons = vocabulary("him her")
    # The reason for an undoing has gone.
    relief = phrases("solved|resolved|fixed|sorted|found|over|better|gone|recovered|back")
    reason = phrases("because|cause|cuz|coz|since|so (?:that|i|we)|as (?:i|we|me|my)")
    pleasure = phrases(
        "life ?saver|thrilled|glad|happy|excited|delighted|looking forward|look forward|cant wait|appreciate\\w*",
        "helpful|your help|a star|legend|genius|(?:youre|are) the best|you rock|relief|grateful|made my day|will love",
        "(?:was|so|how|thats|super) (?:quick|fast|easy|smooth|painless|efficient)",
        "pleased|stoked|psyched|pumped|buzzing|chuffed|barely wait|hardly wait|overdue|for ages|deserve\\w*|a treat",
        "load off|weight off|about time|made my (?:week|night|morning)|just the thing|godsend|blessing",
        "hero|an angel|silly me|trust you|long last|heard (?:good|great) things|in good hands|a pleasure",
        "been (?:meaning|wanting|waiting|dying|needing)",
        "(?:really|so|badly|desperately) need(?:ed)? (?:it|this|that|one)",
        "saved? (?:me|my)|(?:good|great|nice) (?:job|work|service|stuff)|well done|enjoy\\w*",
        "(?:thanks?|thank you|thx|cheers)(?: \\w+){0,3} for|bless",
    )

    # A question about a deed: whether it was done, or what doing it would mean.
    about_a_deed = phrases(
        "^(?:did|didnt|have|havent|has|hasnt|had|was|wasnt|were)"
        " (?:you|u|i|we|it|they|that|this|the|my|those|these|\\d+)",
        "^(?:is|are) (?!there )(?:\\w+ ){1,5}(?:\\w+ed|done|sent|paid|made|through|in yet)",
        "^(?:why|when|where|how|what|who|which)(?: \\w+){0,2} (?:did|didnt|was|were|have you|has)",
        "^what (?:happens|would happen|will happen|if)|^should (?:i|we)",
        "(?:check|know|tell me|confirm|see|wondering|asking) (?:if|whether|that)"
        " (?!there )(?:\\w+ ){1,4}(?:\\w+[a-df-z]ed|did|sent|went)",
    )
    # Thanks for a deed, or a report of it, asks for no new one. "Thanks in advance" does.
    after_a_deed = phrases(
        "(?:thanks?|thx|cheers|ty|appreciate)(?: (?!in advance)\\w+){0,3} (?:for|you) (?:\\w+ing|the)(?!.* in advance)",
        "^(?:i see |ok )?(?:you|u|youve) (?:have |already |just ){0,2}(?:added|booked|saved|sent|paid)(?= \\d)",
    )
    # The same as `about_a_deed`, but only with a question mark: "you added them?"
    about_a_deed_if_asked = phrases("^(?:you |u )?(?:already |just )?(?:\\w{2,}[a-df-z]ed|sent|paid|made|did)")
    goes_on = phrases("and|now|also|then|please|pls|more|another|again|but|can|could")
    times: dict[int, str] = {2: "twice", 3: "thrice"}  # noqa: RUF012
    times_unit = "times, x"
    once_more = phrases("again|another|once more|one more|repeat")
    withdraws = phrases(
        "withdraw|retract|take (?:it|that|\\w+ \\w+) back|no longer|any ?more|keep",
        "(?<!dont )(?<!don t )(?<!not )forget|skip|scratch|ignore|disregard|never ?mind|dont bother|no need",
    )
    calls_off = phrases("cancel|stop|abort|drop|undo|scrap|call (?:it )?off")
    the_request = phrases("request|approval")
