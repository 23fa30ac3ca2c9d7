from turnout.language.en import dialogue as en
from turnout.language.packs import phrases, vocabulary


class Dialogue(en.Dialogue):
    cancel = "إلغاء"
    recipients = vocabulary("لي لنا")
    altering = phrases(
        "و?[أنت]?(?:غير|عدل|بدل|أجل|نقل|خلي)(?:ي|وا|ه|ها|لي)?|[نت]?أخره?|تغيير|تعديل|تأجيل|تأخير|تقديم|تبديل"
    )
    mistaken = phrases("غلط|خطأ|غلطت|بالغلط")
    further_page = phrases(
        "و?(?:ال)?(?:مزيد|أقدم|باقي|بقية|تالي|تالية|صفحة|سابقة|قديمة|أكثر|أكتر|غيرها|غيرهم|قبلها|قبل|كمان|[ثت]انية?|كمل)"
    )
    around_a_page = vocabulary("فيه في هل هناك يوجد اعرض ورني وريني شي شيء اللي واللي منها كده")
    asides = vocabulary("لحظة صح بالمناسبة")
    support = phrases("تذكرة دعم|(?:ال)?شكوى|(?:ال)?شكاوى|موظف|خدمة العملاء|الدعم")
