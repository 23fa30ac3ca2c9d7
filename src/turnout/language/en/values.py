from turnout.language.packs import Vocabulary, spelled, table, vocabulary


class Around(Vocabulary):
    """The everyday words that say what a nearby value is for."""

    articles = spelled("the a an my our your his her their this that some")
    links = spelled("""is are of as be : = - # " ' “ ” « » ( ) will would should it""")
    naming = spelled("named called titled entitled labeled labelled")
    # "Is my name", where that is one word.
    my_name = spelled("")
    quoting = spelled("saying says say reads stating")
    because = spelled("because cause cuz coz bc since")
    # What is asked of a shop before the thing that is looked for.
    stocking = spelled("have sell stock carry")
    either = spelled("or")
    alternatives = spelled("or and /")
    # One of these stands between two things that are listed.
    adding = spelled("and plus also but")
    one = spelled("a an another")
    of_them = spelled("them whom which")
    ages = spelled("adult adults kid kids child children baby babies infant infants")
    from_ = spelled("from")
    to = spelled("to")
    # Before the name of whoever gets something.
    receiving = spelled("to for")
    relatives = spelled("mom mum dad mama baba grandma grandpa granny hubby wifey")
    source = spelled("from between since starting start starts begin beginning leaving leave departing depart")
    source |= spelled("min minimum least")
    target = spelled("to until till til through into onto towards toward ending end return returning back arrive")
    target |= spelled("arriving reach visit visiting home max maximum most")
    # What a date's or a time's own span may open with.
    opening = table("")
    moving = spelled("go going fly flying flight flights travel traveling travelling head heading trip ride move ship")
    indifference = spelled("care matter mind worry")
    at_place = spelled("in at near around within inside")
    by_person = spelled("by with from featuring")
    for_ = spelled("for under")
    about = spelled("for about on regarding of")
    searching = spelled("for about")
    prepositions = spelled("to from by with onto into")
    before_moments = spelled("on at in next date time")
    between_options = spelled("on at maybe")
    inside_names = spelled("of the de la del van von al bin &")
    inside_person_names = spelled("van von der den de del della di da dos du la le al el ul bin bint ibn ben ter ould")
    # A name that opens with one of these goes on, whatever the next word.
    name_openers = spelled("abd abdul abdel abu abou")
    names_like_fillers = frozenset({"Will", "May"})
    # Names whose first letter only looks like an attached "to".
    names_like_attached_to = spelled("")
    # One of these shows that the words around it are an address.
    address_parts = spelled("""
        street st road rd avenue ave boulevard blvd lane ln highway hwy crescent terrace square rue calle strasse
        apartment apt flat suite villa building bldg tower floor block district compound po p.o share3 shari3 3emara
    """)
    address_labels = spelled("address")
    inside_addresses = spelled("of the no number near behind opposite off in")
    # What may follow a number and show that it counts something.
    counted = spelled("times people persons guests adults kids tickets items of")
    percent = spelled("% percent")
    currencies = spelled("$ € £ ¥ dollar dollars buck bucks usd euro euros eur pounds sar aed riyal riyals")
    currencies |= spelled("pound gbp sr dirham dirhams dhs dinar dinars egp le kwd kd qar jod jd quid rupees inr")
    # Units of time that the calendar has no use for.
    other_units = table("second = second seconds sec secs | night = night nights")
    # With one of these, "from Tuesday to Friday" is no range: it gives an old value and a new one.
    changing = spelled("""
        move moved moving change changed changing reschedule rescheduling switch shift push postpone bring update modify
        edit amend swap rebook delay instead
    """)
    # Beside an amount, these count from the value at hand.
    more = spelled("more")
    fewer = spelled("less fewer")
    later = spelled("later delay postpone push")
    earlier = spelled("earlier sooner")
    before_a_step = spelled("it that back by")
    by_a_day = spelled("")  # Where that is one word.
    than = spelled("than of")
    on = spelled("true yes on")
    off = spelled("false no off")
    # For a parameter such as `enabled`, which has no words of its own.
    turning = spelled("turn switch put want need back")
    enabling = spelled("on enable activate resume unblock reactivate start")
    disabling = spelled("off disable deactivate pause block stop suspend")
    switching_off = spelled("disable exclude skip remove non off")
    courtesies = spelled("please pls plz thanks thank thx hi hello hey ok okay sure yes yeah yep no nope sorry hmm um")
    lead_ins = spelled("it's its i'm")
    requesting = spelled("show tell give send find search check cancel list change what how")
    # Beside these and the common fillers, the words that carry a request and are never a value by themselves.
    framing = spelled("""
        what's whats why when where who which i'm im i'd i'll i've we're we'll we'd you're him it's that's there's here
        being having don't doesn't can't won't isn't must shall plus minus times than very really quite perhaps
        preferably else again soon later up out off over down after before during while because without via per using
        based including all each every other another more much many few such something anything someone somewhere
        anywhere wants wanna needs love wish hope trying help let's get got give going gonna find search look looking
        show check see know think provide retrieve fetch choose select add create send book open play watch visit stay
        ask call nice best cool fun interesting interested favorite favourite specific particular certain suitable
        available current new given following whose whatever kind sort type information details
    """)
    # Common fillers that can be a value all the same: size M, at work.
    values_too = spelled("s m d t ll ve re work works switch move mean wait better oh")


class Names(Vocabulary):
    """The words of parameters' names and descriptions. They are compared as stems."""

    source = vocabulary("from origin source start begin departure depart pickup checkin min minimum since sender")
    target = vocabulary(
        "to destination target end return arrival dropoff checkout max maximum until receiver recipient"
    )
    plain = vocabulary("has have is num number include enable add flag option value whether specify")
    money = vocabulary("amount price cost budget fee salary money")
    counts = vocabulary("quantity qty count amount number units")
    states = vocabulary("enabled enable active on state status activated")
    coins = vocabulary("cents pence halalas")
    lengths = vocabulary("duration length")
    address = vocabulary("address street location")
    # Units of time as parameters name them.
    units = table("""
        second = seconds secs | minute = minutes mins | hour = hours hrs | day = days nights | week = weeks
        month = months | year = years
    """)
    # Words that frame a request in a message, and mean something in a name.
    nouns_too = vocabulary("type kind sort book stay play call visit home")
    topics = table("""
        id = id identifier uuid code sku number path file filename ip key version
        moment = date time datetime deadline day period timeframe timestamp year month
        place = city location place address area region country town destination origin airport where venue
        kind = type kind category genre cuisine style
        person = person customer user contact author artist actor director performer singer receiver recipient sender
        person = owner guest patient employee client student assignee
        query = q query keyword search topic term subject question
        prose = message text body note comment content description reason feedback prompt sentence
        prose = problem issue fault complaint details symptoms
        title = name title label
    """)
    # A parameter that has one word of a group in its name is also pointed at by the others.
    synonyms = table("""
        people = person adult guest passenger traveler traveller seat ticket party | id = number identifier
        phone = mobile telephone | note = comment | reason = because | amount = price | quantity = count | age = old
        day = night | hour = hr | minute = min | child = children kid
    """)
