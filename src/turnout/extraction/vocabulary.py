"""The everyday words, in English and Arabic, that say what a nearby value is for."""

from turnout.language.text import normalize
from turnout.language.words import stems


def _spelled(text: str) -> frozenset[str]:
    return frozenset(normalize(text).split())


def _stemmed(text: str) -> frozenset[str]:
    return frozenset(stems(text))


# What people write. These are compared whole, in normalised spelling.

ARTICLES = _spelled("the a an my our your his her their this that some هذا هذه لهذا لهذه")
LINKS = ARTICLES | _spelled("""is are of as be : = - # " ' “ ” « » ( ) will would should it هو هي""")
NAMING = _spelled("named called titled entitled labeled labelled باسم وباسم اسمي واسمي بعنوان اسمه اسمها عنوانه يدعى")
QUOTING = _spelled("saying says say reads stating تقول يقول نصها مفادها")
ALTERNATIVES = _spelled("or and / أو ولا و والا")
SOURCE = _spelled(
    "from between since starting start starts begin beginning leaving leave departing depart min minimum least "
    "من منذ ابتداء"
)
TARGET = _spelled(
    "to until till til through into onto towards toward ending end return returning back arrive arriving reach visit "
    "visiting home max maximum most إلى حتى لغاية ل لل"
)
MOVING = _spelled("go going fly flying flight flights travel traveling travelling head heading trip ride move ship")
INDIFFERENCE = _spelled("care matter mind worry يهم يهمني")
AT_PLACE = _spelled("in at near around within inside في ب قرب")
BY_PERSON = _spelled("by with from featuring مع")
FOR = _spelled("for under ل")
ABOUT = _spelled("for about on regarding of عن حول")
PREPOSITIONS = AT_PLACE | ABOUT | _spelled("to from by with onto into من إلى على مع ل")
INSIDE_NAMES = _spelled("of the de la del van von al bin &")
CURRENCIES = _spelled("$ € £ ¥ dollar dollars buck bucks usd euro euros eur pounds sar aed riyal riyals") | _spelled(
    "ريال ريالا ريالات درهم دراهم جنيه دينار دولار ليرة"
)
QUESTIONS = _spelled(
    "what what's whats why how when where who which can could do does did is are "
    "ما ماذا لماذا كيف متى أين هل كم ليش ليه وش ايش شو وين فين بكام قديش"
)
COURTESIES = _spelled(
    "please pls plz thanks thank thx hi hello hey ok okay sure yes yeah yep no nope sorry hmm um "
    "شكرا مرحبا أهلا السلام عليكم سمحت سمحتي فضلك رجاء نعم أيوه لا طيب تمام عفوا يعافيك"
)
LEAD_INS = COURTESIES | _spelled("it's its i'm لو")
REQUESTING = _spelled("show tell give send find search check cancel list change what how اعرض ألغي ألغ")
# Words that carry a request but are never a value by themselves.
FILLERS = (
    LINKS
    | NAMING
    | QUOTING
    | ALTERNATIVES
    | SOURCE
    | TARGET
    | AT_PLACE
    | BY_PERSON
    | FOR
    | ABOUT
    | QUESTIONS
    | COURTESIES
    | _spelled("""
    i i'm im i'd i'll i've me we we're we'll we'd us you you're he she they them him its it's that's there there's here
    these those am was were been being have has had having not don't doesn't can't won't isn't may might must shall
    plus minus times
    but so if then than also too just only very really quite actually instead maybe perhaps preferably rather else again
    now soon later up out off over down after before during while because without via per using based including
    any all each every other another more much many few such same something anything someone somewhere anywhere one ones
    want wants wanna need needs like love prefer wish hope try trying help let let's get got give make go going gonna
    find search look looking show tell check see know think provide retrieve fetch use put set change take
    choose select add create send book open play watch visit stay ask call
    good great nice best fine cool fun interesting interested favorite favourite specific particular certain suitable
    available current new given following whose whatever well kind sort type information details
    ده دي هاد أرني اعرض أعطني أحتاج يمكنني سيكون ستكون يكون تكون كان سوف قد حوالي
    أنا أنت نحن لي لنا لك على عند عندي عندكم هنا هناك الذي التي اللي كل بعض أي لو إذا أن إن ثم لكن بس فقط كمان أيضا
    أريد أود أبغى أبي عايز عاوز بدي ممكن يمكن يمكنك أرجو قصدي مو مش ليس يوم الساعة بعد قبل الآن الله خلي خليه
    """)
)

# What a schema says. These are compared as stems.

SOURCE_NAMES = _stemmed("from origin source start begin departure depart pickup checkin min minimum since sender")
TARGET_NAMES = _stemmed(
    "to destination target end return arrival dropoff checkout max maximum until receiver recipient"
)
PLAIN_NAMES = _stemmed("has have is num number include enable add flag option value whether specify")
MONEY = _stemmed("amount price cost budget fee salary money")
PEOPLE = _stemmed(
    "people person adult guest passenger traveler traveller seat ticket party شخص أشخاص أفراد تذاكر مقاعد"
)
TOPICS = {
    "id": _stemmed("id identifier uuid code sku number path file filename ip key version"),
    "moment": _stemmed("date time datetime deadline day period timeframe timestamp year month"),
    "place": _stemmed("city location place address area region country town destination origin airport where venue"),
    "kind": _stemmed("type kind category genre cuisine style"),
    "person": _stemmed(
        "person customer user contact author artist actor director performer singer receiver recipient sender owner "
        "guest patient employee client student assignee"
    ),
    "query": _stemmed("query keyword search topic term subject question"),
    "prose": _stemmed("message text body note comment content description reason feedback prompt sentence"),
    "title": _stemmed("name title label"),
}
# A parameter that has one of these words in its name is also pointed at by the others.
SYNONYMS = (
    PEOPLE,
    _stemmed("name اسم"),
    _stemmed("title عنوان"),
    _stemmed("id number identifier رقم معرف"),
    _stemmed("city مدينة"),
    _stemmed("address عنوان"),
    _stemmed("phone mobile telephone جوال هاتف موبايل"),
    _stemmed("message رسالة"),
    _stemmed("note comment ملاحظة تعليق"),
    _stemmed("reason because سبب"),
    _stemmed("amount price مبلغ سعر"),
    _stemmed("quantity count عدد كمية"),
    _stemmed("age old عمر"),
    _stemmed("room غرفة غرف"),
    _stemmed("day night يوم أيام ليلة ليالي"),
    _stemmed("hour hr ساعة ساعات"),
    _stemmed("week أسبوع أسابيع"),
    _stemmed("month شهر أشهر شهور"),
    _stemmed("minute min دقيقة دقائق"),
    _stemmed("child children kid طفل أطفال"),
)
