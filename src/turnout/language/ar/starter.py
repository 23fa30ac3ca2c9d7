from turnout.language.en import starter as en


class Starter(en.Starter):
    where_is_it = "أين طلبي رقم 1042؟"
    status = "حالة طلبك: {status}."
    cancel_it = "ألغِ الطلب 1042"
    what_to_find = "عمّ تبحث؟"
    search_words = "البحث"


class ApiNames(en.ApiNames):
    pass
