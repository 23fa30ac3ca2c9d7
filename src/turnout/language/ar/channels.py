from turnout.language.en import channels as en


class OnChannels(en.OnChannels):
    choose = "اختر"
    edited = "تعديل الرسالة لا يغيّر طلبك. هل يمكنك إرسال التغيير في رسالة جديدة؟"
