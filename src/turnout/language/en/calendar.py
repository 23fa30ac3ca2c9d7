from turnout.language.packs import Vocabulary, table


class Calendar(Vocabulary):
    """Words for dates and times, by the symbols that stand for them in the grammar's rules.

    A symbol is `kind`, `kind.variant` or either with `:value`. A `weak` variant is also an everyday word.
    """

    days = table("""
        relative:0 = today, todays, 2day, tday, toady, tody
        relative:1 = tomorrow, tomorrows, tomorow, tommorow, tommorrow, tomorro, tomoro, tomorrw, tomrrow, tomarrow
        relative:1 = tmrw, tmr, tmw, tmrow, tmoro, tomo, 2moro, 2morrow, 2mrw | after relative:1 = overmorrow
        relative:-1 = yesterday, yesterdays, yday | relative:0 part:morning = this morning
        relative:0 part:afternoon = this afternoon | relative:0 part:evening = this evening
        relative:0 part:night = tonight, tonights, tonite, 2night, 2nite | relative:-1 part:night = last night
        weekday:0 = monday, munday, mondy, monady | weekday:1 = tuesday, tues, tue, teusday, tusday, tuseday, tuesdy
        weekday:2 = wednesday, weds, wensday, wednsday, wendsday, wedensday, wednesdy, wendesday
        weekday:3 = thursday, thurs, thur, thu, thrusday, thursdy, thusday, thurday, thirsday
        weekday:4 = friday, fri, firday, fridy, fryday | weekday:5 = saturday, saterday, satuday, saturdy, satruday
        weekday:6 = sunday, sundy, sundya | weekday.weak:0 = mon | weekday.weak:2 = wed | weekday.weak:5 = sat
        weekday.weak:6 = sun | someday.weekend = weekend
        someday = next day, following day, someday, some day, another day, national day, new year's day, christmas
        or someday = or the day after | sometime = in a bit, in a while, any time, anytime, first thing
    """)
    months = table("""
        month:1 = january, jan, janury | month:2 = february, feb, febuary | month:3 = march, mar | month:4 = april, apr
        month.weak:5 = may | month:6 = june, jun | month:7 = july, jul | month:8 = august, aug
        month:9 = september, sept, sep | month:10 = october, oct | month:11 = november, nov | month:12 = december, dec
        hijri:1 = muharram | hijri:2 = safar | hijri:3 = rabi al-awwal, rabi al awwal, rabi ul awwal
        hijri:4 = rabi al-thani, rabi al thani, rabi al-akhir | hijri:5 = jumada al-ula, jumada al ula, jumada al-awwal
        hijri:6 = jumada al-akhirah, jumada al-thani, jumada al thani | hijri:7 = rajab | hijri:8 = shaban, shaaban
        hijri:9 = ramadan, ramadhan | hijri:10 = shawwal, shawal | hijri:11 = dhu al-qadah, dhul qadah, dhul qidah
        hijri:12 = dhu al-hijjah, dhul hijjah, dhul-hijjah | feast = eid, eid al-fitr, eid al-adha | era = ah
    """)
    times = table("""
        oclock = o'clock, o clock, oclok, sharp | meridiem:am = am, a.m, a.m. | meridiem:pm = pm, p.m, p.m.
        part:morning = morning, mornin, sunrise, dawn, fajr
        part:noon = lunch time, lunchtime, after lunch, dhuhr, zuhr | part:afternoon = afternoon, after noon, arvo, asr
        part:evening = evening, eve, sunset, after work, after dinner, maghrib, isha, iftar
        part:night = at night, in the night, after midnight | night = night, nite | noon = noon, midday
        midnight = midnight | prayer = prayer, prayers | prayer part:noon = friday prayer, friday prayers
        fraction:30 = half | fraction:15 = quarter | fraction:45 = three quarters | past = past | oh = oh
    """)
    units = table("""
        unit:minute = minute, minutes, min, mins | unit:hour = hour, hours, hr, hrs | unit.letter:hour = h
        unit:day = day, days | unit:week = week, weeks, wk, wks | unit:month = month, months | unit:year = year, years
        n:2 unit:week = a fortnight | few = few, couple, several, some
    """)
    links = table("""
        a = a, an | the = the | at = at, @ | at.weak = around, about, by, say | on = on | in = in | within = within
        of = of | for = for | from = from, starting | to = to, till, til, until | after = after | before = before
        between = between | ago = ago | later = later, earlier | now = now | this = this | next = next, nxt
        coming = coming, upcoming, this coming | following = after next | last = last
        edge = end, start, beginning, middle, mid, early, late | every = every, each | and = and | or = or, /
        not = not, instead of, rather than
        correction = no, nope, sorry, actually, i mean, make it, make that, wait, but | dash = -, – | stop = ., !, ?, ;
    """)
    # `glue` may follow a number without being what it counts ("the 3rd please"); `word` only sounds like a time.
    others = table("""
        glue = please, pls, plz, thanks, thank, then, instead, if, is, works, would, will, should, sounds, suits, with
        glue = under, so, i, we, it, ok, okay, maybe, ish, too, as, exactly
        named = name is, the name, name of, named, called, dr, mr, mrs, ms
        label = table for, room for, number, #, $, €, £, room, version, size, age
        counted = %, $, €, percent, people, persons, person, guests, adults, kids, children, seats, tickets, nights
        counted = stars, degrees, times, riyals, riyal, sar, sr, dollars, usd, euros, pounds, aed, kg, km, miles
        counted = option, options, floor, items, time | counted.street = street, st, road, avenue, ave
        word = good morning, good afternoon, good evening, good night, same day, all day, eid mubarak, ramadan kareem
        word = ramadan mubarak
    """)
