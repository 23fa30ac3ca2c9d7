"""What is said only on a channel."""

from turnout.language import Language

CHOOSE: dict[Language, str] = {"en": "Choose", "ar": "اختر"}
EDITED: dict[Language, str] = {
    "en": "Editing a message doesn't change your request. Could you send the change as a new message?",
    "ar": "تعديل الرسالة لا يغيّر طلبك. هل يمكنك إرسال التغيير في رسالة جديدة؟",
}
