from turnout.language.packs import Vocabulary, phrases, vocabulary


class Cues(Vocabulary):
    """The small words that say how a message relates to what came before it."""

    question = phrases(
        "^(?:and |also |so |but |btw |ok |wait |hi |hey )*"
        "(?:whats?|whens?|wheres?|which|whos?|why|hows?|is|are|r|was|were|has|do|does|did|can|could|will|would|any)"
    )
    question_word = phrases("whats?|whens?|which|hows?|wheres?")
    request = phrases(
        "please|pls|want|need|like to|d like|(?:can|could|would) (?:you|i|we)|another|again|show|tell|give|send|find"
    )
    # These make a question a request for a deed.
    wish = phrases(
        "(?:can|could|would|will|may|shall) (?:you|u|i|we)|please|pls|want|like to|d like|possible|any chance",
        "(?<!do i )(?<!do we )(?<!does he )(?<!does she )(?<!does it )(?<!do you )(?<!do they )need",
        "(?:can|could) (?:he|she|they|someone|somebody|my \\w+ come)|wanna",
        "how (?:do i|about)|^(?:cancel|change|move|return|pay|delete) (?:what|which)\\w*",
    )
    subject = phrases("^(?:and )?(?:i|we|my|our|it|this|that|there|the|he|she|they)")
    giving_up = phrases(
        "never ?mind(?: that| it)?|nvm|forget (?:about )?(?:it|that|this)|(?:i ve |i have |i )?changed my mind",
        "(?:scratch|scrap|ignore|disregard) (?:it|that)|start over",
    )
    # These also open other sentences, such as "leave it at 5", so they count only as a whole clause.
    giving_up_alone = phrases("(?:leave|skip) it|don ?t bother|no need")
    given_up = phrases(r"(?:the|my|about)(?=\s)")
    calling_off = phrases("cancel|stop|abort|drop|undo")
    the_request = vocabulary("request everything all whole thing")
    correction = phrases(
        "^(?:no|nope|wait|sorry|oops)|actually|instead|rather|i meant?|make (?:it|that)|(?:change|switch) (?:it|that)"
    )
    change = phrases("change|different|another|other|wrong|edit")
    in_its_place = phrases("^(?:can|could) .* instead$")
    # A bare "later" puts the whole request off.
    later = phrases("(?:something|anything|any|bit|little|it be|come|it) later|later (?:time|slot|hour)")
    earlier = phrases("(?:(?:something|anything|any|bit|little|come) )?(?:earlier|sooner)(?: time| slot| hour)?")
    # Fillers beside a value, and a parameter's name without one.
    periods = vocabulary()
    addition = phrases("^(?:and|plus)|also|too|as well|another|one more(?! time| thing| question)")
    again = phrases("again|retry|once more|one more time|repeat|redo")
    resuming = phrases("continue|go on|carry on|go ahead|proceed|resume|back|where were we")
    reference = phrases("it|that|this|them|same|one")
    not_knowing = phrases("(?:don ?t|do not|dont) (?:know|care|mind)|not sure|no idea|dunno|idk")
    # A clause may start at the first, and a second request at the second.
    contrast = phrases("but")
    joint = phrases("and|also|then|plus")
    # Words that a form of the verb after them turns into a refusal: "I'm not cancelling".
    progressive = "i'm not, i am not, we're not, we are not"
    imperative = ""
    retraction = "no, nope, wait, scratch that"
    lead_ins = vocabulary("please pls and so no ok actually")
    instead = vocabulary("instead rather")
    # Speakers of other languages type these too.
    borrowed = vocabulary("ok okay am pm ah aah ahh")
