from turnout.language.packs import Vocabulary, phrases, vocabulary


class Stance(Vocabulary):
    """Words that agree, refuse, hold back or correct."""

    yes = """yes, y, yeah, yea, yeh, yep, yup, ya, yah, aye, sure, sure thing, ok, okay, okey, oki, k, alright,
        all right, confirm, confirmed, i confirm, confirm it, correct, that's correct, that's right, that is right,
        that is correct, exactly, absolutely, definitely, certainly, of course, go ahead, go for it, do it,
        let's do it, please do, proceed, agreed, i agree, approve, approved, sounds good, looks good, that works,
        works for me, that's fine, perfect, 👍, 👌, ✅, ✔, ☑, 🆗, yes it is, yes i do, yes that's it"""
    no = """no, n, nope, nah, no way, not now, not yet, not really, not anymore, not any more, never mind, nevermind,
        nvm, forget it, forget about it, don't, do not, don't do it, do not do it, don't confirm, do not confirm,
        stop, abort, decline, i decline, i changed my mind, i've changed my mind, changed my mind, leave it, no need,
        absolutely not, definitely not, of course not, certainly not, i don't want it, 👎, ❌, ✖, 🚫"""
    courtesy = """please, pls, plz, thanks, thank you, thx, ty, thanks a lot, thank you very much, thank you so much,
        great, good, cool, oh, well, then, sir, and, 🙏, 😊, 🙂, 😀, ❤, 🌹, 🌷"""
    hold = """wait, hold on, hang on, hold it, hold off, one sec, one second, one moment, just a moment, just a sec,
        undo, not so fast, can't confirm, cannot confirm, i can't confirm, i cannot confirm, not sure, i'm not sure,
        wrong, that's wrong, that's not right, cancel that, scratch that, scrap that, i don't want, i do not want,
        not"""
    correction = """actually, i mean, i meant, oops, whoops, correction, make that, make it, change it to,
        change that to, or rather, my bad, my mistake, on second thought, on second thoughts"""
    apology = "sorry"
    hesitation = "ugh, hm, hmm, um, uh, ah"
    # These open with a word of refusal and refuse nothing.
    harmless = """no problem, no problems, no prob, no worries, no rush, no hurry, no doubt, not bad, not a problem,
        don't worry, don't forget, do not forget, don't mind, i don't mind, can't wait, why not, not only,
        no more questions"""
    # Words that may stand around an action's name in "yes, book it for me".
    action_objects = vocabulary("it that this the my for me")
    # These only beside the verb: "yes, confirm the booking" agrees to no cancellation.
    action_nouns = vocabulary("request order booking appointment reservation")
    negator = """not, never, don't, can't, cannot, won't, isn't, neither, nor, instead of, rather than, other than,
        except, anything but, any day but, any time but, without, busy"""
    # What may lie between a negator and the value that it refuses: "can't make it on Friday".
    bridges = vocabulary("a an the on at in for to this it want need like do make come be free available able")
    refused_afterwards = """doesn't work, does not work, won't work, doesn't suit, is no good, isn't good,
        is not good, is not possible, isn't possible, is too late, is too early, is out, i can't, i'm busy"""
    # These refuse the rest of their clause wherever they stand.
    refusal = """i don't want, i do not want, i don't wanna, i don't need to, i do not need to, no need to,
        i'm not trying to, i'm not asking, i'm not looking to, instead of, rather than"""
    # These do so only where they open it: "my card is not working" refuses nothing.
    opening_refusal = "don't, do not, not, never"
    # After an opening refusal or "I'm not", these describe a trouble: "not working".
    states = vocabulary(
        "know sure able understand remember recognise recognize see have think working getting receiving seeing",
        "finding feeling being having showing coming going received got mind",
    )
    clause_openers = vocabulary("but just only")
    but = "but"
    # Wherever these stand, the yes was not meant, or not yet.
    second_thoughts = phrases(
        "by (?:mistake|accident)|accidentally|didn ?t mean|disregard|ignore|take (?:it|that) back",
        "(?:let me|i ll|i will|need to|have to) (?:think|check|ask)|let me see$|(?:a|one) (?:minute|sec|second)$",
        "^(?:maybe )?later|another time|keep (?:it|that|my|the)(?! up| change| good)",
    )
    besides = phrases("^and|also|too$|as well")
    verb_endings: tuple[str, ...] = ("", "ing", "ation", "lation")
    # An imperative's first letter, and what the rest of it becomes as the name of its action.
    action_names: tuple[tuple[str, str], ...] = ()
