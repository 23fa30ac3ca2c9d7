from turnout.language.en import routing as en
from turnout.language.packs import phrases, vocabulary


class Routing(en.Routing):
    linking = vocabulary("ماذا طيب طب وماذا")
    asking = phrases(
        "[ان]عرف|معرفة|استفسار|[ان]ستفسر|اشرح(?:لي)?|معلومات عن",
        "(?:ال|لل|بال)?(?:سياسة|سياستكم|شروط|شروطكم)|(?:ساعات|اوقات|مواعيد) (?:العمل|الدوام)",
    )
    terms = vocabulary("سياسة السياسة سياستكم شروط الشروط شروطكم قواعد غرامة")
