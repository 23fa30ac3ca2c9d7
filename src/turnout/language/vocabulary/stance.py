"""Words that agree, refuse, hold back or correct."""

YES = """yes, y, yeah, yea, yeh, yep, yup, ya, yah, aye, sure, sure thing, ok, okay, okey, oki, k, alright, all right,
    confirm, confirmed, i confirm, confirm it, correct, that's correct, that's right, that is right, that is correct,
    exactly, absolutely, definitely, certainly, of course, go ahead, go for it, do it, let's do it, please do, proceed,
    agreed, i agree, approve, approved, sounds good, looks good, that works, works for me, that's fine, perfect,
    👍, 👌, ✅, ✔, ☑, 🆗,
    نعم, اي, إيه, أيوه, أيوا, إيوة, آه, بلى, أكيد, بالتأكيد, طبعا, تمام, طيب, حسنا, ماشي, موافق, موافقة,
    أوافق, أنا موافق,
    أنا موافقة, أوك, أوكي, أوكيه, أكد, أكدي, أكده, أكدها, أؤكد, تأكيد, اعتمد, صح, صحيح, مضبوط, مظبوط, مزبوط, بالضبط,
    بالظبط, زين, تم, واخا, باهي, توكل على الله, توكلنا على الله, على بركة الله,
    يب, يس, أيون, yes it is, yes i do, yes that's it, aywa, aiwa, naam, na3am, tamam, akeed, mashi"""

NO = """no, n, nope, nah, no way, not now, not yet, not really, not anymore, not any more, never mind, nevermind, nvm,
    forget it, forget about it, don't, do not, don't do it, do not do it, don't confirm, do not confirm, stop, abort,
    decline, i decline, i changed my mind, i've changed my mind, changed my mind, leave it, no need, absolutely not,
    definitely not, of course not, certainly not, i don't want it, 👎, ❌, ✖, 🚫,
    لا, لأ, لاء, لأه, لالا, كلا, بلاش, مش موافق, مش موافقة, مو موافق, مو موافقة, غير موافق, غير موافقة, ماني موافق,
    لست موافقا, لا أوافق, أرفض, لا تؤكد, لا تأكد, ما أبي, مابي, ما أبغى, مابغى, ما بدي, مابدي, مش عايز, مش عايزة,
    مش عاوز, لا أريد, ما أريد, ما بغيتش, غيرت رأيي, هونت, بطلت, انسى, انسى الموضوع, مو الحين, مش دلوقتي, مو هلق,
    ليس الآن, لا داعي, ما في داعي, أكيد لا, طبعا لا, توقف, وقف,
    ما يحتاج, ما له داعي, مش لازم, مو لازم, la2, laa"""

COURTESY = """please, pls, plz, thanks, thank you, thx, ty, thanks a lot, thank you very much, thank you so much,
    great, good, cool, oh, well, then, sir, and, 🙏, 😊, 🙂, 😀, ❤, 🌹, 🌷,
    شكرا, وشكرا, شكرا لك, شكرا جزيلا, مشكور, مشكورة, تسلم, يسلمو, مرسي, لو سمحت, لو سمحتي, من فضلك,
    إذا سمحت, رجاء, بليز,
    يعطيك العافية, الله يعافيك, الله يخليك, جزاك الله خير, إن شاء الله, خلاص, يلا, يالله, والله, ممتاز, كده"""

HOLD = """wait, hold on, hang on, hold it, hold off, one sec, one second, one moment, just a moment, just a sec, undo,
    not so fast, can't confirm, cannot confirm, i can't confirm, i cannot confirm, not sure, i'm not sure, wrong,
    that's wrong, that's not right, cancel that, scratch that, scrap that, i don't want, i do not want, not,
    انتظر, استنى, اصبر, لحظة, لحظة شوي, مهلا, غلط, خطأ, تراجع, مش متأكد, مو متأكد, مو, مش, مب, ليس"""

CORRECTION = """actually, i mean, i meant, oops, whoops, correction, make that, make it, change it to, change that to,
    or rather, my bad, my mistake, on second thought, on second thoughts,
    قصدي, أقصد, بقصد, قصدت, بل, بالأحرى, غلطت, خليها, خليه, خلها, خله, اجعله, اجعلها"""

APOLOGY = "sorry, عفوا, آسف, آسفة, معليش, معلش, سوري, المعذرة"

HESITATION = "ugh, hm, hmm, um, uh, ah, أوف, إمم"

# These open with a word of refusal and refuse nothing.
HARMLESS = """no problem, no problems, no prob, no worries, no rush, no hurry, no doubt, not bad, not a problem,
    don't worry, don't forget, do not forget, don't mind, i don't mind, can't wait, why not, not only,
    no more questions,
    لا مشكلة, لا بأس, لا مانع, لا هنت, لا يهمك, ولا يهمك, لا تنسى, لا تنس, لا تقلق, لا عدمتك, لا شكر على واجب, مو مشكلة,
    مش مشكلة, مب مشكلة, ليش لا, ليه لا, لم لا"""

# Words that may stand around an action's name in "yes, book it for me".
ACTION_OBJECTS = "it that this the my for me لي"
# These only beside the verb: "yes, confirm the booking" agrees to no cancellation.
ACTION_NOUNS = "request order booking appointment reservation الطلب طلبي الحجز حجزي الموعد موعدي"

NEGATOR = """not, never, don't, can't, cannot, won't, isn't, neither, nor, instead of, rather than, other than, except,
    anything but, any day but, any time but, without, busy,
    مو, مش, موش, مب, مهو, ليس, ليست, بلاش, بدل, بدال, بدلا من, بدلا عن, عوضا عن, عدا, ما عدا, إلا, بدون, مشغول, مشغولة,
    ما أبي, مابي, ما أبغى, مابغى, ما بدي, مابدي, لا أريد, ما أريد, ما أقدر, ماقدر, ما بقدر, ما فيني, لا أستطيع,
    ما يناسبني, لا يناسبني, ما ينفع, مينفعش"""

# What may lie between a negator and the value that it refuses: "can't make it on Friday".
BRIDGES = """a an the on at in for to this it want need like do make come be free available able
    يوم في الساعة عايز عايزة عاوز هقدر حقدر قادر فاضي آجي أجي أحضر هينفع"""

REFUSED_AFTERWARDS = """doesn't work, does not work, won't work, doesn't suit, is no good, isn't good, is not good,
    is not possible, isn't possible, is too late, is too early, is out, i can't, i'm busy,
    ما يناسبني, لا يناسبني, ما يناسب, ما بناسبني, ما ينفع, مينفعش, مش هينفع, مش مناسب, مو مناسب, غير مناسب, ما أقدر,
    ما بقدر, مش هقدر"""

# These refuse the rest of their clause wherever they stand.
REFUSAL = """i don't want, i do not want, i don't wanna, i don't need to, i do not need to, no need to,
    i'm not trying to,
    i'm not asking, i'm not looking to, instead of, rather than,
    ما أبي, مابي, ما أبغى, مابغى, ما بدي, مابدي, ما ودي, لا أريد, ما أريد, مش عايز, مش عايزة, مش عاوز,
    ما بغيتش, لا داعي,
    ما في داعي, بلاش, بدلا من"""

# These do so only where they open it: "my card is not working" refuses nothing.
OPENING_REFUSAL = "don't, do not, not, never, مو, مش, مب, ليس"

# After an opening refusal or "I'm not", these describe a trouble: "not working", "مش شغال".
STATES = """know sure able understand remember recognise recognize see have think working getting receiving seeing
    finding feeling being having showing coming going received got mind
    عارف عارفة فاهم فاهمة قادر قادرة هقدر حقدر لاقي لاقية شغال شغالة راضي راضية متأكد فاكر ظاهر موجود لدي عندي
    تعمل تظهر توجد تزال"""

CLAUSE_OPENERS = "but just only بس لكن ولكن فقط وإنما إنما"
