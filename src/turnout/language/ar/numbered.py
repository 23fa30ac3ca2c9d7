from turnout.language.en import numbered as en
from turnout.language.packs import vocabulary


class Numbered(en.Numbered):
    things = vocabulary(
        "طلب الطلب طلبي طلبية الطلبية طلبيتي اوردر الاوردر فاتورة الفاتورة فاتورتي حجز الحجز حجزي",
        "شحنة الشحنة شحنتي تتبع التتبع تذكرة التذكرة مرجع المرجع المرجعي",
        "هاتف الهاتف هاتفي جوال الجوال جوالي موبايل الموبايل موبايلي تلفون التلفون تلفوني واتساب",
    )
    cards = vocabulary("بطاقة البطاقة بطاقتي بالبطاقة كرت الكرت كرتي كارت الكارت فيزا الفيزا ماستركارد مدى")
    between = vocabulary("رقم رقمه رقمها هو")
