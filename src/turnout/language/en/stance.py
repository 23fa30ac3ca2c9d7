from turnout.language.packs import Vocabulary, combined, vocabulary


class Stance(Vocabulary):
    """Words that agree, refuse, hold back or correct."""

    yes = """yes, y, yeah, yea, yeh, ye, yep, yup, ya, yah, yas, yass, yessir, yeap, yepp, yip, aye, uh huh, mhm, sure,
        sure thing, for sure, absolutely, definitely, def, defo, certainly, of course, ofc, indeed, affirmative,
        agreed, agree, accept, accepted, approve, approved, confirmed, granted, allowed, authorize, authorise,
        authorized, consent, yesh, yus, yuh, you bet, by all means, gladly, with pleasure, why not, i do, 👍, 👌, ✅,
        ✔, ☑, 🆗, affirm, assent, yeppers, yupp, yuppers, yep yep, yessiree, you betcha, si, ja, totes, deffo, defs,
        defi, naturally, positively, positive, righto, righty, righty oh, correctamundo, go on then, i said yes,
        a thousand times yes, a million times yes, a hundred percent, hundred percent, one hundred percent, bet, y not,
        why the hell not, don't see why not, i don't see why not, can't see why not"""
    # These agree alone, and also merely open a sentence: "ok so what does it cost".
    okay = """ok, okay, okey, oki, okie, oke, okies, okey dokey, okie dokie, k, kk, alright, alrighty, all right,
        aight, right, oky, okk, okays, okai, okee, okeydoke, okey doke, mkay, kay, alrite, ight, aite"""
    # These agree alone, and never before a question.
    lead_in = "got it, understood"
    go_ahead = """go ahead, go for it, go on, go through, go with it, go with that, let's go, good to go, go,
        confirming, do it, do that, do this, do so, please do, yes please, proceed, continue, carry on, confirm,
        finalize, finalise, submit, lock it in, lock that in, make it so, make it happen, put it through, set it up,
        get it done, fire away, green light, crack on, take care of it, be my guest, ship it, pull the trigger,
        let's roll, go right ahead, go straight ahead, lock it, lock me in, lock it down, let's do it, let's do this,
        let's do that, let's get it, hit it, run it, push it through, wrap it up, seal the deal, crack on with it,
        get on with it, knock yourself out, sort it, roll with it, run with it, move forward, move ahead,
        full steam ahead, do your thing, do the needful, make it official, press on, bring it on, execute,
        please make it so, try that, try it, let's try that, let's try it, put that in, put it in, put that through,
        do it quick, do it fast, make it quick, be quick, hurry, hurry up"""
    approval = """correct, correctly, exactly, precisely, accurate, true, perfect, perfectly, perfecto, good, great,
        fine, cool, nice, super, sweet, lovely, excellent, awesome, wonderful, fantastic, terrific, brilliant, amazing,
        splendid, superb, fabulous, fab, marvelous, marvellous, beautiful, grand, ideal, neat, outstanding, acceptable,
        suitable, satisfactory, convenient, agreeable, reasonable, works, will work, would work, should work,
        that work, that'll work, that'd work, it'll work, suits, suit me, will do, that'll do, should do, would do,
        spot on, bang on, bingo, deal, that's it, that is it, this is it, that's about it, that's the one,
        that is the one, this is the one, that's right, is right, are right, you're right, it's right, sounds right,
        looks right, seems right, be right, that right, you got it, you've got it, you have it, you have got it,
        nailed it, like a plan, in order, all set, what i want, what i wanted, what i need, what i needed, what i said,
        what i asked, what i'd like, what i would like, what we want, what we need, i'd like that, i would like that,
        happy with, good with, no problem, no problems, no prob, not a problem, no objection, no objections, lgtm,
        roger, exact, be it, what i'm looking for, what i was looking for, got everything, got it all, my permission,
        no complaints, flawless, a winner, just right, about right, down with, up for it, all i want, all i need,
        on point, on the money, checks out, matches, makes sense, fair enough, all clear, dope, 100%, 💯,
        that's better, that is better, sounds better, that'll be better, that would be better, should be fine,
        should be good, should be ok, should be okay, should be great, should be perfect, should be alright, fits,
        that's the plan, so far so good, no issues, no issue, smashing, ace, class, mint, gorgeous, delightful, magic,
        stellar, phenomenal, incredible, wicked, rad, legit, solid, tidy, peachy, dandy, swell, kewl, gud, gr8, perf,
        brill, fantabulous, bueno, sorted, golden, all g, to a t, to a tee, works for me, work for me, work for us,
        that does it, that will do, just what i needed, just what i wanted, okay by me, i'm down, i am down, i'm game,
        i'm on board, why wait, very well, should be better, no issues here, no problems here, figured out, correct o,
        a good plan, that's all i want, that's all i need, that is all i need, awesome sauce, cool beans,
        what i'm after, what i am after, what i was after, about time, it's about time, perfect timing, good timing,
        great timing, sweet as, a great help, good shout, good call, top notch, first class, right as rain,
        just the job, just the ticket, bob on, the very thing, a dream, heavenly, glorious, exquisite, impeccable,
        immaculate, chef's kiss, settled, nice one, we're good to go, i'm good to go, that's write, lovely jubbly,
        done, down to the ground, couldn't have picked better, couldn't ask for more, couldn't ask for better"""
    no = """no, n, nope, nah, no way, not now, not yet, not really, not anymore, not any more, never mind, nevermind,
        nvm, forget it, forget about it, don't, do not, don't do it, do not do it, don't confirm, do not confirm, stop,
        abort, decline, i decline, i changed my mind, i've changed my mind, changed my mind, leave it, no need,
        absolutely not, definitely not, of course not, certainly not, i don't want it, 👎, ❌, ✖, 🚫"""
    courtesy = """please, pls, plz, kindly, thanks, thank you, thank u, thankyou, thx, thanx, tnx, thks, ty, tysm, ta,
        cheers, a lot, a bunch, a million, a ton, very much, so much, many thanks, appreciated, appreciate it,
        if you can, if you could, if you would, if you please, if possible, if you don't mind, oh, ah, well, then, and,
        sir, madam, ma'am, maam, mate, man, buddy, bro, dude, pal, boss, dear, friend, guys, hi, hello, hey,
        good morning, good afternoon, good evening, good night, bye, goodbye, see you, see ya, take care, lol, haha,
        wow, yay, hell, heck, 🙏, 😊, 🙂, 😀, 😃, 😄, 😁, 😍, 🥰, 😘, 😉, 😎, 🤗, 🤩, 🥳, 😇, 🙌, 🤝, 🤞, 🤍, 🫶, 🫡,
        hun, honey, darling, chief, captain, champ, fam, sis, my friend, my man, my guy, folks, ya'll, y'all, kind sir,
        thank you kindly, much appreciated, much obliged, thanks again, gracias, omg, woohoo, woo, hooray, ooh, ohh,
        ahh, aw, aww, hehe, lmao, xx, for your help, for the help, for helping, for everything, for that, in advance,
        see you then, see you there, see you soon, talk soon, ttyl, all the best, god bless, bless you, at last, ❤,
        💪, 👏, ☺, 😌, sorry about that, sorry for the trouble, sorry for the confusion, sorry for the hassle,
        can barely wait, can hardly wait, enjoy your day, you too, ha, hah, hahaha, yippee, woot, thanks a mil, a mil,
        a heap, heaps, loads, tons, ever so much, cya, g'day, howdy, phew, love, lovey, luv, my love, my dear, sweetie,
        sweetheart, at long last, legend"""
    courtesy += combined(
        "have a, have an",
        "good, nice, great, lovely, wonderful, fab, blessed, awesome, fantastic, pleasant, beautiful",
        "day, morning, afternoon, evening, night, week, weekend, one",
    )
    # A last word after one of these is a form of address: "thanks love".
    thanks = vocabulary("thanks thx cheers ta")
    # These say nothing of their own beside an agreement: "that all sounds good to me".
    padding = """i, i'm, i've, i'd, me, my, we, we're, us, our, you, you're, you've, u, your, it, it's, it'll, it'd,
        that, that's, that'd, that'll, this, these, those, they, them, the, a, an, all, everything, everything's, both,
        is, are, am, be, been, will, would, should, can, shall, do, does, did, let's, sounds, sound, looks, look,
        seems, seem, to, for, with, by, of, on, at, in, as, from, so, very, really, quite, pretty, just, totally,
        completely, entirely, truly, much, now, right now, right away, straight away, asap, again, finally, like, what,
        i think, i believe, that one, this one, the one, details, detail, information, info, idea, thing, things,
        stuff, choice, requested, stated, described, instructed, instructions, further, also, plus, each, every, whole,
        too, may, could, they're, they'll, those are, listed, shown, above, terms, conditions, arrangement,
        arrangements, process, operation, action, answer, final, full, fully, most, such, honestly, simply, surely,
        obviously, immediately, quickly, at once, as planned, requirements, purposes, officially, hereby, forward,
        along, permission, ahead, confirmation, my end, my side, with me, data, option, checked, verified, reviewed,
        same, plan, mentioned, given, anyway, anyways, expected, em, acknowledge, assure, made, through, nicely,
        beautifully, splendidly, wonderfully, brilliantly, happily, super duper, pronto, from here, right here,
        in there, indeedy, on all counts, in every way, in all respects, every bit, each bit"""
    # So do these in "that is what I need" and "I want you to go ahead", but not in "ok, I will see".
    telling = """there, here, want, need, wish to, about, way, was, were, had, where, how, who, which, see, hear,
        heard, found, read, try, looking for, waiting for, asking for, hoping for, had in mind, told, give, gave, able,
        wanted, needed, work, ready, enough, job, said, asked, got, have, has, out, up, still, step, situation, needs,
        understand, happy, glad, pleased, keen, love to, wanna, free to, feel free to"""
    # These agree to getting a thing, and refuse its undoing.
    wanting = """i want that, i want it, i like it, i like that, i like this, like it, love it, i'd love that,
        i would love that, i love it, i need it, i need that, i need this, i want this, i'll be there, i will be there,
        we'll be there, we will be there, i'm coming, i'll take it, i will take it, we'll take it, i'll take them,
        i'll take that, count me in, i'm in, sign me up, put me down, pencil me in, happy with it, happy with them,
        i'm ready, i am ready, i'm happy, i am happy, satisfied, i'd love to, love them, love this, love that,
        wouldn't miss it, like them, want them, need them, i want the same"""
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
