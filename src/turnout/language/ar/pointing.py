from turnout.language.en import pointing as en
from turnout.language.packs import vocabulary


class Pointing(en.Pointing):
    fillers = vocabulary(
        "رقم خيار اختيار اختار أبغى ابغا أبي أريد عايز عاوز عايزة بدي ودي لو سمحت سمحتي من فضلك شكرا",
        "هذا هذه هذي ده دي هو هي اللي الي حق حقت بتاع تبع يوم في نعم أيوه طيب تمام أقصد قصدي واحد واحدة وحدة",
    )
    last = vocabulary("الأخير الأخيرة آخر")
    second_thoughts = vocabulary("لا عفوا آسف")
    owning = vocabulary("من حجز حجزي الحجز موعد موعدي الموعد طلب طلبي")
    leading_to = vocabulary("إلى ل ليوم للساعة حتى خليه خليها")
    before_a_date = vocabulary("يوم الساعة حق")
    attached_to = ("لل", "لب", "لغ")
    articles = ("وال", "بال", "فال", "ال", "لل")
    recipients = vocabulary("لي لنا")
    cancel = "إلغاء"
