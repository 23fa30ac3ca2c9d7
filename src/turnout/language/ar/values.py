from turnout.language.en import values as en
from turnout.language.packs import spelled, table


class Around(en.Around):
    articles = spelled("هذا هذه لهذا لهذه")
    links = spelled("هو هي")
    naming = spelled("باسم وباسم اسمي واسمي بعنوان اسمه اسمها عنوانه يدعى")
    my_name = spelled("اسمي")
    quoting = spelled("تقول يقول نصها مفادها")
    because = spelled("لأن لأنه لأنها لأني لأنو عشان علشان مشان بسبب")
    stocking = spelled("عندكم عندكو عندكن لديكم تبيعون تبيعوا بتبيعوا")
    either = spelled("أو")
    alternatives = spelled("أو ولا و والا")
    adding = spelled("و كمان ثم بس")
    of_them = spelled("منهم منها")
    ages = spelled("كبار بالغين أطفال طفل صغار عيال رضيع")
    from_ = spelled("من")
    to = spelled("إلى")
    receiving = spelled("إلى حق ل")
    relatives = spelled("أمي أبي أبوي والدتي والدي زوجتي زوجي مرتي أختي أخي أخوي بنتي ابني ولدي صديقي صديقتي جدتي")
    source = spelled("من منذ ابتداء")
    target = spelled("إلى حتى لغاية ل لل")
    opening = table("من = source | الي = target | حتي = target")
    indifference = spelled("يهم يهمني")
    at_place = spelled("في ب قرب")
    by_person = spelled("مع")
    for_ = spelled("ل")
    about = spelled("عن حول")
    searching = spelled("عن")
    prepositions = spelled("من إلى على مع ل")
    before_moments = spelled("يوم الساعة في تاريخ بتاريخ")
    between_options = spelled("يوم الساعة")
    inside_person_names = spelled("بن بنت ابن آل ولد")
    name_openers = spelled("عبد أبو أم")
    names_like_attached_to = spelled("""
        ليلى لينا لين لمى لما لمياء لميس لؤي لبنى لطيفة لطيف لطفي لقمان ليث ليان لارا لانا لولوة لولو لجين
        لبيب ليال ليندا
    """)
    address_parts = spelled("""
        شارع الشارع طريق حي الحي ميدان جادة زنقة نهج حارة مبنى المبنى عمارة العمارة بناية برج فيلا شقة الشقة الدور
        الطابق طابق قطعة مجمع كمبوند
    """)
    address_labels = spelled("العنوان عنواني عنوان")
    inside_addresses = spelled("رقم من في عند بعد قبل")
    counted = spelled("مرات أشخاص أفراد")
    percent = spelled("٪ بالمية بالمئة")
    names_like_fillers = frozenset({"علي"})
    currencies = spelled("ريال ريالا ريالات درهم دراهم جنيه دينار دولار ليرة دنانير جنيهات دولارات ليرات يورو شيكل")
    other_units = table("second = ثانية ثواني ثوان | night = ليلة ليالي ليال | two nights = ليلتين ليلتان")
    changing = spelled("""
        غير أغير تغيير نغير انقل أنقل انقله انقلها نقل أجل أأجل أجله أجلها تأجيل قدم تقديم عدل أعدل تعديل
        بدل أبدل خليه خليها
    """)
    more = spelled("زيادة زيد زود زيدها زودها زيده زوده")
    fewer = spelled("نقص نقصها نقصه أقل")
    later = spelled("بعدها بعده أخره أخرها أخروه أجله أجلها متأخر")
    earlier = spelled("قبلها قبله أبكر أبدر أبدري قدمه قدمها قدموه")
    before_a_step = spelled("ب لي")
    by_a_day = spelled("بيوم")
    than = spelled("من")
    on = spelled("نعم")
    off = spelled("لا")
    enabling = spelled("فعل تفعيل أفعل شغل تشغيل أشغل افتح فتح")
    disabling = spelled("اقفل قفل وقف أوقف إيقاف عطل أعطل تعطيل سكر طفي اطفي الغي إلغاء")
    courtesies = spelled("شكرا مرحبا أهلا السلام عليكم سمحت سمحتي فضلك رجاء نعم أيوه لا طيب تمام عفوا يعافيك")
    lead_ins = spelled("لو")
    requesting = spelled("اعرض ألغي ألغ")
    framing = spelled("""
        ما لماذا كيف متى أين كم ليش ليه وين فين بكام قديش أرني اعرض أعطني سيكون ستكون سوف حوالي عند عندي عندكم هنا هناك
        اللي كل بعض فقط عاوز أرجو بعد قبل الآن الله حق
    """)
    values_too = spelled("ال غير أفضل الأفضل أحسن نفس مناسب")


class Names(en.Names):
    synonyms = table("""
        people = شخص أشخاص أفراد تذاكر مقاعد | name = اسم | title = عنوان | id = رقم معرف | city = مدينة
        address = عنوان | phone = جوال هاتف موبايل | message = رسالة | note = ملاحظة تعليق | reason = سبب
        amount = مبلغ سعر | quantity = عدد كمية | age = عمر | room = غرفة غرف | day = يوم أيام ليلة ليالي
        hour = ساعة ساعات | week = أسبوع أسابيع | month = شهر أشهر شهور | minute = دقيقة دقائق | child = طفل أطفال
    """)
