from turnout.language.packs import Vocabulary, phrases, vocabulary

_GOOD = (
    "great|good|amazing|awesome|excellent|fantastic|wonderful|lovely|perfect|brilliant|superb|best|nice|helpful|kind"
    "|easy|friendly|beautiful|incredible|outstanding|terrific"
)


class SmallTalk(Vocabulary):
    goodbye = phrases(
        r"(?:good ?)?bye|good ?night|(?<!i )(?<!to )see (?:you|ya|u)(?: on| next| this)?(?: \w+)?|take care|cheerio",
        "farewell|(?:talk|speak) (?:to you )?(?:soon|later)",
        "have an? (?:good|nice|great|lovely) (?:day|one|night|evening|weekend)",
    )
    praise = phrases(
        rf"(?:was|were|are|re|been|looks?|did an?) (?:\w+ ){{0,2}}(?:{_GOOD})|loved|enjoyed|i love (?:it|you)",
        f"well done|(?:{_GOOD}) (?:job|work|service|help|experience)|you rock",
        "(?:very|really|so) (?:happy|pleased) with",
    )
    thanks = phrases("thanks?|thank ?(?:you|u)|thanx|thx|tnx|ty|cheers|appreciated?|grateful|obliged")
    greeting = phrases(
        "hi+|hello+|hey+|hiya|howdy|yo|greetings|sala+m|good (?:morning|afternoon|evening|day)|^(?:morning|evening)$",
        "how (?:are|r) (?:you|u|things)(?: doing)?(?: today)?|how s it going|how do you do|what s up",
        "nice to meet you|anyone there",
    )
    acknowledgement = phrases(
        "ok(?:ay)?|k|alright|all right|fine|cool|great|perfect|nice|got it|i see|noted|understood|sounds good|lol",
        "(?:ha){2,}|yes|yeah|yep|sure|no|nope|nah|nothing|not (?:right )?now|all (?:set|good)|i (?:m|am) (?:good|done)",
        "that (?:s|is|was|will be) (?:all|it|everything)",
    )
    # What surrounds a courtesy without asking for anything, beside the fillers.
    padding = vocabulary(
        "all lot lots bunch very much many everything everyone guys folks team there friend again anyway way any else",
        "help helping assistance time moment soon needed wanted been have ve doing your u from million really",
        "truly",
    )
    help = phrases("help|^menu$|^start$|what (?:else )?(?:can|do) (?:you|u|i) (?:do|ask|offer)|who are you")
    thanked_for = phrases("for")
    # These take the praise out of praise.
    doubt = phrases("not|t|never|if")
