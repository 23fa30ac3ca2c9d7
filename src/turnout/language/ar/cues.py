from turnout.language.ar.morphology import AFTER_AND
from turnout.language.en import cues as en
from turnout.language.packs import phrases, vocabulary

# "When", "how much", "where" and "what", which dialects put anywhere in a question.
ASKING = (
    "ل?(?:متى|امتى|ايمتى)|وقتاش|ب?(?:كم|كام|جم|قديش|قداش|شحال)|اديش|شكد|شقد"
    "|وين(?:ه|ها|كم)?|لوين|منين|اين|فين|وش|ايش|شو|شنو"
)
ASKING_HOW = "كيف|ازاي|شلون|كيفاش"


class Cues(en.Cues):
    question = phrases(
        # The first is also "not", before a verb.
        r"^و?ما(?! (?:[انيب]?قدر|ب\w+|را?ح|في\w*|عند\w+|ابي|ابغى|اريد|وصل\w*|عاد|حد|زال|لقيت|رجع\w*)\b)",
        f"^و?(?:هل|ماذا|{ASKING}|{ASKING_HOW}|ليش|مين|فيه)",
    )
    question_word = phrases(f"هل|{ASKING}")
    request = phrases(
        "و?(?:ابي|ابغى|ابغا|اريد|بدي|عايزة?|عاوزة?|ممكن|احتاج|ارجو|ودي|اعرض|ورني|وريني|عطني|اعطني|ارسل)|لو سمحت"
    )
    wish = phrases(r"ممكن|يمكن\w*|فيك|فيني|ب?تقدر\w*|ب?اقدر|بقدر|ينفع|يصير|لو سمحت|ابي|ابغى|بدي|عايزة?|اريد")
    subject = phrases("^و?(?:انا|عندي|لدي|عندنا|صار|كان)")
    giving_up = phrases("انسى? (?:الموضوع|الامر)|لا يهم|غيرت رايي?")
    giving_up_alone = phrases(
        "انسى?|انساه?ا?|مو مهم|مش مهم|لا عليك|ما عليك|لا داعي|ما في داعي|مفيش داعي|بلاش|بطلت|هونت|اتركها?|سيبك|فكك|طنش"
    )
    calling_off = phrases("الغ[يه]?(?:ها?)?|الغاء|كنسل(?:ها?)?|وقف|توقف")
    the_request = vocabulary("الطلب طلبي الموضوع ذلك كل شي")
    correction = phrases("^(?:لا|لأ|عفوا|لحظة)|قصدي|اقصد|بدلا?|بدال|بالاحرى|خلي?ها?|اجعلها?|غيرها?")
    change = phrases("[ان]?غيري?|تغيير|[ان]?عدل|تعديل|[ان]?بدل|[ثت]انية?|اخرى?|مختلفة?|غلط|خطا")
    in_its_place = phrases("^(?:ممكن|ينفع|يصير|بصير) .* بدال(?:ه|ها)$")
    later = phrases("(?:وقت|موعد|شي|حاجة) (?:متأخرة?|بعده|بعد كده)|متأخر (?:شوي|شوية|أكثر)")
    earlier = phrases("(?:وقت |موعد )?(?:أبكر|أبدري?)(?: شوي| شوية)?|بدري (?:شوي|شوية)")
    periods = vocabulary("يوم الساعة")
    addition = phrases(f"^{AFTER_AND}|و?كمان|و?ايضا|برض[هو]")
    again = phrases(
        "(?:حاول|جرب|اعد|عيد|كرر)ي?(?:ها?)?|المحاولة|مرة (?:ثانية|تانية|اخرى|كمان)|كمان مرة|مجددا|من جديد|تاني"
    )
    resuming = phrases("[نا]?كملي?|تابع|استمر|نرجع")
    # The second is an attached pronoun: "الغيه", "انقلها".
    reference = phrases(r"هذا|هذه|ذلك|ده|دي|هاد|هالحجز|نفس\w*", r"(?!ال|لل|بال)\w{3,}ها?")
    not_knowing = phrases("ادري|اعرف|مدري|عارف|بعرف")
    contrast = phrases("بس|لكن")
    joint = phrases(f"ثم|كمان|بعدين|ولا|{AFTER_AND}")
    imperative = "لا, ولا, ما"
    retraction = "لا, لأ, لالا"
    lead_ins = vocabulary("خلاص طيب لا رجاء")
