from collections.abc import Mapping
from re import Pattern

from turnout.language.ar.morphology import AFTER_AND
from turnout.language.en import pointing as en
from turnout.language.packs import phrases, vocabulary


class Pointing(en.Pointing):
    fillers = vocabulary(
        "رقم الرقم رقمه رقمها خيار الخيار اختيار اختار عاوز عاوزة ودي هذي اللي الي حق حقت حقة بتاع بتاعة بتاعت",
        "تبع تبعت واحد واحدة وحدة د دكتور دكتورة الدكتور الدكتورة عند آخره آخرها",
        "فيه فيها شي شيء حاجة el il al bta3 taba3",
    )
    refusals = vocabulary("مو مش ليس أو و")
    before_an_hour = vocabulary("ساعة")
    things = vocabulary("حجز موعد ميعاد معاد طلب طلبية أوردر")
    articles = ("وال", "بال", "فال", "ال", "لل")
    particles = ("و", "ل", "ب", "ول", "وب")
    determiners = vocabulary("ال el il al")
    own = phrases("حقي|حقتي|تبعي|تبعتي|بتاعي|بتاعتي|ديالي|مالتي")
    pronouns = vocabulary("واحد واحدة وحدة")
    numbering = vocabulary("رقم الرقم رقمه رقمها آخره آخرها")
    before_a_name = vocabulary("مع إلى ل د دكتور دكتورة الدكتور الدكتورة")
    joints = vocabulary("و وكمان كمان w wa we")
    contrasts = vocabulary("بس لكن فقط لأن لأنه عشان bas")
    corrections = vocabulary("لا لأ عفوا آسف آسفة قصدي أقصد la la2")
    ruling_out = phrases(
        "و?(?:مو|مش|موب|ليس|مب|عدا|ماعدا|إلا|باستثناء|بدون|بلا|بدل|بدال|خل|خلي|خلوا|اترك|سيب|[بأ]حتفظ|بخلي|mesh|mish|msh|mu)",
        "بدلا من|من غير",
    )
    removing = phrases("و?(?:شيل|شيلي|شيلوا|احذف|بلاش)")
    stays = phrases("[يت]بقى|خليه|خليها|خله|خلها|سيبه|سيبها|سليمة?")
    forbidding = phrases(r"^(?:بس |لكن )?(?:و?لا ت\w+|ما ?ت\w+ش)")
    adding = phrases(f"و?(?:ضيف|أضف|زيد|زود|كمان|أيضا|برضه|برضو)|^{AFTER_AND}")
    editing = vocabulary("ضيف أضف زيد زود شيل هات")
    denials = vocabulary("ما لم مش مو لسا لسه غير")
    everything = phrases("كل|الكل|كلهم|كلها|كله|جميع|جميعها|الجميع|kol|kolo|kolohom|kullon")
    both = phrases(
        "الاثنين مع بعض|الاتنين مع بعض|كليهما|كلاهما|اثنينهم|الثنتين|التنين|(?:الموعد|الحجز|الطلب|الفاتورت)(?:ين|ان)"
    )
    both_or_a_day = phrases("الاثنين|الاتنين")
    another = vocabulary("ثاني ثانية تاني تانية آخر أخرى غلط غير")
    origins = vocabulary("من")
    destinations = vocabulary("إلى ل")
    offered = phrases("متاح|فاضي|شاغر")
    the_other = phrases("الآخر|الأخرى|غيره|غيرها|ال[ثت]انية?")
    latest = phrases(r"ب?ل?آخر(?= \w)(?! مرة| اربع| 4)|الأخير|الأخيرة|أحدث|الأحدث|akh[ie]r|a5[ie]r")
    at_hand = vocabulary("هذا هذه هذي هاد هيدا ده دا دي")
    whichever = phrases("أي (?:حد|حدا|أحد|واحد|وحدة|وقت|دكتور|دكتورة)|(?:مش|مو) (?:فارقة?|مهم)|ما ب?[تي]فرق|لا يهم")
    earliest = phrases("أقدم|الأقدم|القديم|القديمة|أبكر")
    upcoming = phrases("القادم|القادمة|الجاي|الجاية|المقبل|أقرب|الأقرب|أول (?:واحد|وحدة|موعد|وقت)")
    cheapest = phrases("أرخص|الأرخص")
    counted = vocabulary("مرة يوم أسبوع شهر")

    owning = vocabulary("من حجز حجزي الحجز موعد موعدي الموعد طلب طلبي ميعاد معاد حق بتاع تبع بدل بدال")
    leading_to = vocabulary("إلى ل ليوم للساعة حتى خليه خليها يصير يكون")
    before_a_date = vocabulary("يوم الساعة")
    attached_to = ("لل", "لب", "لغ", "ليوم")
    instead = vocabulary("بداله بدالها")
    same = phrases("ب?نفس (?:الوقت|الساعة|الميعاد|المعاد|التوقيت)")
    after = vocabulary("بعد")
    before = vocabulary("قبل")
    periods: Mapping[tuple[str, int], Pattern[str]] = {
        ("week", -1): phrases("أسبوع (?:الماضي|اللي فات|الفايت)|الأسبوع (?:الماضي|اللي فات|الفايت)"),
        ("week", 0): phrases("هذا الأسبوع|هالأسبوع|الأسبوع (?:ده|هذا)"),
        ("week", 1): phrases("الأسبوع (?:القادم|الجاي|المقبل)"),
        ("month", -1): phrases("الشهر (?:الماضي|اللي فات|الفايت)"),
        ("month", 0): phrases("هذا الشهر|هالشهر|الشهر (?:ده|هذا)"),
        ("month", 1): phrases("الشهر (?:القادم|الجاي|المقبل)"),
    }
    day_parts: Mapping[tuple[int, int], Pattern[str]] = {
        (0, 12): phrases("الصبح|الصباح|صباحا"),
        (12, 18): phrases("الظهر|العصر"),
        (17, 24): phrases("المسا|المساء|مساء|بالليل|الليل|المغرب"),
    }
