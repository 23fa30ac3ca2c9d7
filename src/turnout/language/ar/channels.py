from turnout.language.en import channels as en
from turnout.language.packs import phrases, vocabulary


class OnChannels(en.OnChannels):
    choose = "اختر"
    edited = "تعديل الرسالة لا يغيّر طلبك. هل يمكنك إرسال التغيير في رسالة جديدة؟"
    too_fast = "رسائلك أسرع مما أستطيع متابعته. يرجى الانتظار دقيقة ثم إعادة الإرسال."
    note_unclear = "لم أفهم الرسالة الصوتية. هل يمكنك كتابة رسالتك؟"
    note_too_long = "الرسالة الصوتية طويلة جدًا. هل يمكنك إرسال رسالة أقصر أو كتابة طلبك؟"
    file_too_large = "الملف كبير جدًا. هل يمكنك إرسال ملف أصغر؟"
    file_unreadable = "لم أستطع فتح ما أرسلته. هل يمكنك إرساله مرة أخرى؟"
    what_for = "وصلني ما أرسلته، لكني لا أعرف المطلوب منه. هل يمكنك كتابة طلبك؟"
    opted_out = "لن تصلك منا تذكيرات أو تحديثات بعد الآن. أرسل «ابدأ» لتصلك من جديد."
    opted_in = "ستصلك منا التذكيرات والتحديثات من جديد. أرسل «توقف» لإيقافها."
    not_shown = "[ملصق أو استطلاع أو نحوهما]"
    was_edited = "[معدّلة] {text}"


class Subscriptions(en.Subscriptions):
    stop = phrases("(?:توقف|توقفوا|قف|وقف|أوقف|أوقفوا|إيقاف|ستوب)(?: الرسائل)?", "(?:إلغاء|الغي|ألغ) الاشتراك")
    start = phrases("ابدأ|بدء|ستارت|اشتراك|اشترك|استئناف")


class SharedValues(en.SharedValues):
    place = vocabulary("عنوان العنوان موقع الموقع مكان المكان")
    of_a_place = vocabulary("التوصيل الشحن المنزل العمل الجديد")
    phone = vocabulary("هاتف الهاتف جوال الجوال")
    name = vocabulary("اسم الاسم")
