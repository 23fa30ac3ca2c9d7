import pytest

from turnout.language.people import asks_for_person, is_complaint


def lines(text):
    return [one.strip() for line in text.strip().splitlines() for one in line.split(" | ")]


ASKING = lines("""
    I want to talk to a human | can i speak with someone pls | agent | HUMAN!!! | real person please
    get me your manager | connect me to customer service | is there a real person i can talk to? | tlak to a humna
    hi, i need to speak to a represenative about my bill | i dont want to talk to a bot | can someone call me
    this isn't helping. put me through to somebody | just give me an agent now | live agent | operator pls
    could I chat with a member of staff | transfer me to support | i'd rather deal with an actual person
    ابغى اكلم موظف | عايز اتكلم مع حد من خدمة العملاء | بدي احكي مع حدا | حولني لموظف لو سمحت | خدمة العملاء
    أريد التحدث إلى شخص حقيقي | ممكن اكلم المدير | وصلني بالمسؤول | ما ابي بوت | في حد يرد عليا؟ | بغيت نهضر مع شي واحد
    3ayez akalem 7ad | baddi e7ki ma3 7ada | abgha akalim mowazaf | momken atkalem ma3 customer service | ابي agent
""")
NOT_ASKING = lines("""
    a table for one person | human resources form | I spoke to an agent yesterday | how much per person?
    no need to talk to a human, just cancel it | I don't want to speak to anyone | transfer 50 to someone
    remind me to talk to the manager | I need someone to fix my sink | do you sell human hair wigs
    I want to talk to human resources | what are your customer service hours? | my travel agent booked it
    book with someone else | change the manager of this project | call me Sam | can someone else pick it up?
    طاولة لشخص واحد | حول 500 لشخص | اضف موظف جديد | كلمت الموظف امس | ما ابي اكلم موظف | كم راتب الموظف
    ابي احجز يوم الاحد | عايز واحد كبير | ابي موعد اسنان | 3ayez a7gez yom el 7ad | ابغى موظف جديد
""")
COMPLAINTS = lines("""
    I want to make a complaint | worst service ever | this is unacceptable | your driver was so rude
    this is the 3rd time I'm writing | nobody answers my emails | i am very disapointed | you guys are useless
    been waiting 3 weeks!! | ridiculous | i have a complant | never ordering from you again | not happy at all
    ابي ارفع شكوى | خدمتكم زفت | اسوأ تعامل شفته | محدش بيرد عليا | هذي ثالث مرة اكلمكم | صارلي اسبوع انتظر
    الخدمة سيئة جدا | 3ayez a2adem shakwa | el khedma zeft
""")
NO_COMPLAINTS = lines("""
    if I am not satisfied, can I return it?
    no complaints, thanks | I have a terrible headache | not bad at all | my order is late | is it PCI compliant?
    book the third time slot | can't complain | Friday is bad for me | that is bad for me, try 6 | cancel my order
    ما عندي شكوى | اشتكي من ألم في ظهري | الخدمة ممتازة | انا تعبان وابي موعد | وين طلبي
""")


@pytest.mark.parametrize("text", ASKING + NOT_ASKING)
def test_a_request_for_a_person(text):
    assert asks_for_person(text) == (text in ASKING)


@pytest.mark.parametrize("text", COMPLAINTS + NO_COMPLAINTS)
def test_a_complaint(text):
    assert is_complaint(text) == (text in COMPLAINTS)
