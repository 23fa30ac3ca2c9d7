from turnout.language.packs import Vocabulary, phrases, vocabulary

_KIND = "(?:(?:an?|the|your|some|one of (?:the|your)|real|actual|live|proper|human|customer|support|service|sales) )*"
# These are people whatever is said of them; the others only when someone wants to talk to them.
_HUMAN = (
    "(?:humans?(?: beings?)?|(?:real|actual|live) (?:person|people)|someone real|agents?|operator|representatives?|rep"
    "|customer (?:service|support|care)|live (?:chat|support))"
)
_STAFF = (
    f"(?:{_HUMAN}|person|people|some ?(?:one|body)|any(?:one|body)|manager|supervisor|boss|owner|staff|employees?|team"
    "|support|reception(?:ist)?|front desk|advis[eo]r|management|member of (?:your |the )?(?:staff|team)"
    "|office|branch|\\w+ department)"
)
_NOT_A_THING = "(?! (?:resources?|rights?|hair|account|id|number|code|form|s|fees?|role|training|hours))"
_THEN = "(?=$| (?:please|pls|plz|now|right|asap|here|there|not|instead|who|to (?:help|talk|speak|call)|on th|i |about))"
_REACH = "(?:talk|speak|chat|call)"
_BOT = "(?:an? |the |this |some )?(?:\\w+ )?(?:bot|robot|machine|chatbot|ai|computer)"
_BAD = (
    "(?:terrible|horrible|awful|worst|poor|bad|lousy|pathetic|useless|appalling|shocking|disgusting|rubbish|garbage"
    "|trash|crap|crappy|shit|shitty|ridiculous|rude|slow|incompetent|stupid)"
)
_BUSINESS = (
    "(?:service|support|experience|company|shop|store|staff|quality|app|bot|treatment|attitude|business|delivery"
    "|driver|courier|receptionist|employee|agent|waiter|clinic|restaurant|place)"
)
_VERY = "(?:(?:an?|the|so|very|really|absolutely|just|such|totally|completely|extremely|f\\w+ing|being|been|all) )*"


class People(Vocabulary):
    """How people ask for a person, and complain. Each pattern is matched against one clause."""

    asking = phrases(
        f"(?:speak|talk|chat|deal)(?: directly)? (?:to |with |2 |w )?{_KIND}{_STAFF}{_NOT_A_THING}",
        f"(?:connect|transfer|put|pass|forward|switch|hand|redirect|escalate) (?:me|us|this|the chat) "
        f"(?:through |over |on |in touch )?(?:to|with) {_KIND}{_STAFF}{_NOT_A_THING}",
        f"(?:connect|transfer|escalate|switch|reach|contact) (?:to |with )?{_KIND}{_HUMAN}{_THEN}",
        f"(?:want|need|like|prefer|get(?: me)?|give me|gimme|have|where s|where is|call) {_KIND}"
        f"(?:{_HUMAN}|manager|supervisor){_THEN}",
        "(?:want|need|get me|give me) (?:a person|some(?:one|body))(?=$| (?:please|now|not|to (?:talk|speak)))",
        f"(?:is|are) there (?:any )?{_KIND}(?:{_HUMAN}{_THEN}|{_STAFF} (?:\\w+ )?(?:i can|to) {_REACH})",
        f"(?:can|could|have|get|let) {_KIND}{_STAFF} (?:from \\w+ \\w* ?)?(?:please "
        "|to )?(?:call|ring|phone|contact) me",
        f"(?:can|could|let) {_KIND}{_HUMAN} (?:please )?(?:help|take over|look|answer|reply|handle)",
        "escalate (?:this|it)$|^(?:please )?call me(?: back)?(?: please)?$",
    )
    # The whole of a message that asks what is answering.
    wondering = phrases(
        f"^(?:(?:are|r) (?:you|u)|is this|am i (?:talking|speaking|chatting) (?:to|with)) "
        f"(?:{_KIND}(?:human|person|real)|{_BOT})(?: or .*)?$"
    )
    # Enough by themselves, with nothing but fillers around them.
    alone = phrases(f"{_KIND}{_HUMAN}")
    no_machine = phrases(
        f"(?:don ?t|do not|not) (?:want|wanna|going) (?:to (?:talk|speak|chat|deal) (?:to|with) )?{_BOT}$",
        f"(?:tired|sick|enough) of (?:talking to )?{_BOT}$|no more bots?",
    )
    # Before a request, these say that it is none.
    not_asking = phrases(
        "(?:don ?t|do not|didn ?t|never|not|no) (?:really )?(?:want|wanna|need|have|going)|don ?t$|do not$|rather not",
        "without|remind|tell (?:him|her|them)|(?:i|we) (?:will|ll|did|already)$|let me know if|before i|after i",
    )
    complaining = phrases(
        "complain(?:ts?|ing)?(?! of)|unacceptable|not acceptable|outrageous|disgrace(?:ful)?|unprofessional|rip ?off",
        "ripped (?:me )?off|scammers|fed up|sick (?:and tired )?of (?:this|you|waiting)"
        "|waste of (?:my )?(?:time|money)",
        f"{_BAD} (?:customer )?{_BUSINESS}|{_BUSINESS} (?:here )?(?:is|was|are|were|has|s) {_VERY}{_BAD}",
        f"(?:this|that|you|you guys|you people) (?:is|was|are|re|s) {_VERY}(?:{_BAD}|joke|scam|nonsense)(?! for)",
        f"^{_VERY}(?:ridiculous|pathetic|useless|terrible|horrible|awful|disgusting)$|what a (?:joke|scam|mess)",
        f"(?:i|we) (?:am|m|are|re|was) {_VERY}(?:angry|furious|upset|disappointed|unhappy"
        "|frustrated|disgusted|annoyed)",
        "(?:very|so|really|extremely) (?:disappoint|frustrat)(?:ed|ing)|not (?:at all )?(?:happy|satisfied|impressed)",
        "(?:you|this|service|app) sucks?|rude to me|never (?:\\w+ing|order|buy|shop|come|use) (?:\\w+ ){0,3}again",
        "(?:second|third|fourth|fifth|\\d+(?:nd|rd|th)) time (?:that )?(?:i|im|we) (?:\\w+ ){0,2}"
        "(?:writ|ask|call|contact|messag|text|told|tell|report)\\w*",
        "(?:no ?one|nobody) (?:\\w+ ){0,2}(?:answer|repl|respond|help|call|got back|care)\\w*|keep ignoring",
        "(?:been|still) waiting (?:for )?(?:over |more than )?(?:\\w+ )?(?:hours?|days|weeks?|months?|ages|forever)",
    )
    not_complaining = phrases("(?:no|not|t|without|nothing to|chief|main|medical)(?: an?| any| to)?$|if")
    # Words that are put right when one letter has slipped.
    often_mistyped = vocabulary(
        "speak human person someone somebody agent operator representative manager supervisor customer service support",
        "connect transfer employee complaint complain unacceptable ridiculous terrible horrible disappointed talk",
    )
    # Real words that are one slip away from those.
    not_mistyped = vocabulary("compliant manage managed operate supper serviced tale take peak humane agenda")
