from turnout.language.packs import Vocabulary, vocabulary


class Stance(Vocabulary):
    """Words that agree, refuse, hold back or correct."""

    yes = """yes, y, yeah, yea, yeh, ye, yep, yup, ya, yah, yas, yass, yessir, yeap, yepp, yip, aye, uh huh, mhm, sure,
        sure thing, for sure, absolutely, definitely, def, defo, certainly, of course, ofc, indeed, affirmative,
        agreed, agree, accept, accepted, approve, approved, confirmed, granted, allowed, authorize, authorise,
        authorized, consent, yesh, yus, yuh, you bet, by all means, gladly, with pleasure, why not, i do, 👍, 👌, ✅,
        ✔, ☑, 🆗"""
    # These agree alone, and also merely open a sentence: "ok so what does it cost".
    okay = """ok, okay, okey, oki, okie, oke, okies, okey dokey, okie dokie, k, kk, alright, alrighty, all right,
        aight, right"""
    # These agree alone, and never before a question.
    lead_in = "got it, understood, noted"
    go_ahead = """go ahead, go for it, go on, go through, go with it, go with that, let's go, good to go, go,
        confirming, do it, do that, do this, do so, please do, yes please, proceed, continue, carry on, confirm,
        finalize, finalise, submit, lock it in, lock that in, make it so, make it happen, put it through, set it up,
        get it done, sign me up, count me in, i'm in, fire away, green light, crack on, i'll take it, i will take it,
        we'll take it, i'll take them, i'll take that, take care of it, be my guest, ship it, pull the trigger,
        let's roll"""
    approval = """correct, correctly, exactly, precisely, accurate, true, perfect, perfectly, perfecto, good, great,
        fine, cool, nice, super, sweet, lovely, excellent, awesome, wonderful, fantastic, terrific, brilliant, amazing,
        splendid, superb, fabulous, fab, marvelous, marvellous, beautiful, grand, ideal, neat, outstanding, acceptable,
        suitable, satisfactory, convenient, agreeable, reasonable, satisfied, works, will work, would work,
        should work, that work, that'll work, that'd work, it'll work, suits, suit me, will do, that'll do, should do,
        would do, spot on, bang on, bingo, deal, that's it, that is it, this is it, that's about it, that's the one,
        that is the one, this is the one, that's right, is right, are right, you're right, it's right, sounds right,
        looks right, seems right, be right, that right, you got it, you've got it, you have it, you have got it,
        nailed it, like a plan, in order, all set, what i want, what i wanted, what i need, what i needed, what i said,
        what i asked, what i'd like, what i would like, what we want, what we need, i'd like that, i would like that,
        i'd love that, i would love that, i'd love to, i like it, i like that, love it, i want that, i want it,
        happy with, good with, no problem, no problems, no prob, not a problem, no objection, no objections, lgtm,
        roger, exact, i like this, like it, be it, what i'm looking for, what i was looking for, got everything,
        got it all, my permission, no complaints, i'm happy, i am happy, i'm ready, i am ready, flawless, a winner,
        just right, about right, down with, up for it, all i want, all i need, on point, on the money, checks out,
        matches, makes sense, fair enough, all clear, dope, 100%, 💯"""
    no = """no, n, nope, nah, no way, not now, not yet, not really, not anymore, not any more, never mind, nevermind,
        nvm, forget it, forget about it, don't, do not, don't do it, do not do it, don't confirm, do not confirm, stop,
        abort, decline, i decline, i changed my mind, i've changed my mind, changed my mind, leave it, no need,
        absolutely not, definitely not, of course not, certainly not, i don't want it, 👎, ❌, ✖, 🚫"""
    courtesy = """please, pls, plz, kindly, thanks, thank you, thank u, thankyou, thx, thanx, tnx, thks, ty, tysm, ta,
        cheers, a lot, a bunch, a million, a ton, very much, so much, many thanks, appreciated, appreciate it,
        if you can, if you could, if you would, if you please, if possible, if you don't mind, oh, ah, well, then, and,
        sir, madam, ma'am, maam, mate, man, buddy, bro, dude, pal, boss, dear, friend, guys, hi, hello, hey,
        good morning, good afternoon, good evening, good night, bye, goodbye, see you, see ya, take care,
        have a good day, have a nice day, have a great day, have a good one, lol, haha, wow, yay, hell, heck, 🙏, 😊,
        🙂, 😀, 😃, 😄, 😁, 😍, 🥰, 😘, 😉, 😎, 🤗, 🤩, 🥳, 😇, 🙌, 🤝, 🤞, 🤍, 🫶, 🫡"""
    # These say nothing of their own beside an agreement: "that all sounds good to me".
    padding = """i, i'm, i've, i'd, me, my, we, we're, us, our, you, you're, you've, u, your, it, it's, it'll, it'd,
        that, that's, that'd, that'll, this, these, those, they, them, there, here, the, a, an, all, everything,
        everything's, both, is, are, am, be, been, will, would, should, can, shall, do, does, did, have, has, got,
        let's, sounds, sound, looks, look, seems, seem, to, for, with, by, of, on, at, in, as, from, out, up, so, very,
        really, quite, pretty, just, totally, completely, entirely, truly, much, now, right now, right away,
        straight away, asap, again, finally, still, like, what, i think, i believe, that one, this one, the one,
        details, detail, information, info, plan, idea, thing, things, stuff, choice, said, asked, requested, stated,
        described, instructed, instructions, want, need, wish to, further, also, plus, each, every, whole, about, too,
        way, was, were, had, may, could, they're, they'll, those are, where, how, who, which, see, hear, heard,
        understand, found, checked, verified, reviewed, read, try, looking for, waiting for, asking for, hoping for,
        had in mind, expected, mentioned, told, given, give, gave, listed, shown, above, terms, conditions,
        arrangement, arrangements, process, operation, action, step, answer, final, full, fully, most, such, honestly,
        simply, surely, obviously, immediately, quickly, at once, as planned, needs, requirements, purposes, situation,
        anyway, anyways, officially, hereby, able, forward, along, wanted, needed, work, done, ready, permission,
        ahead, same, enough, job, confirmation"""
    hold = """wait, hold on, hang on, hold it, hold off, one sec, one second, one moment, just a moment, just a sec,
        undo, not so fast, can't confirm, cannot confirm, i can't confirm, i cannot confirm, not sure, i'm not sure,
        wrong, that's wrong, that's not right, cancel that, scratch that, scrap that, i don't want, i do not want,
        not"""
    correction = """actually, i mean, i meant, oops, whoops, correction, make that, make it, change it to,
        change that to, or rather, my bad, my mistake, on second thought, on second thoughts"""
    apology = "sorry"
    hesitation = "ugh, hm, hmm, um, umm, uh, er, erm, meh"
    # These open with a word of refusal and refuse nothing.
    harmless = """no problem, no problems, no prob, no worries, no rush, no hurry, no doubt, not bad, not a problem,
        don't worry, don't forget, do not forget, don't mind, i don't mind, can't wait, why not, not only,
        no more questions"""
    negator = """not, never, don't, can't, cannot, won't, isn't, neither, nor, instead of, rather than, other than,
        except, anything but, any day but, any time but, without, busy"""
    # What may lie between a negator and the value that it refuses: "can't make it on Friday".
    bridges = vocabulary("a an the on at in for to this it want need like do make come be free available able")
    refused_afterwards = """doesn't work, does not work, won't work, doesn't suit, is no good, isn't good, is not good,
        is not possible, isn't possible, is too late, is too early, is out, i can't, i'm busy"""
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
    but = "but, however, though, although, tho, except, whereas, apart from, other than"
