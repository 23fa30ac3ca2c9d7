"""Readable names for the identifiers that APIs give their fields."""

import re

from turnout.language import Language

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")
_PLURAL = re.compile(r"[a-z]{2,}[^asiu]s|people|children")

# Words that many APIs use. A catalog names its other fields with `x-title`.
_ARABIC = {
    "account": "الحساب",
    "address": "العنوان",
    "amount": "المبلغ",
    "appointment": "الموعد",
    "appointments": "المواعيد",
    "balance": "الرصيد",
    "booking": "الحجز",
    "bookings": "الحجوزات",
    "category": "الفئة",
    "city": "المدينة",
    "close": "الإغلاق",
    "closes": "الإغلاق",
    "code": "الرمز",
    "comment": "التعليق",
    "count": "العدد",
    "country": "الدولة",
    "currency": "العملة",
    "customer": "العميل",
    "date": "التاريخ",
    "day": "اليوم",
    "days": "الأيام",
    "description": "الوصف",
    "destination": "الوجهة",
    "duration": "المدة",
    "email": "البريد الإلكتروني",
    "employee": "الموظف",
    "end": "النهاية",
    "guests": "الضيوف",
    "hours": "الساعات",
    "id": "الرقم",
    "invoice": "الفاتورة",
    "item": "العنصر",
    "items": "العناصر",
    "kind": "النوع",
    "location": "الموقع",
    "message": "الرسالة",
    "minutes": "الدقائق",
    "name": "الاسم",
    "nights": "الليالي",
    "note": "الملاحظة",
    "notes": "الملاحظات",
    "number": "الرقم",
    "open": "الافتتاح",
    "opens": "الافتتاح",
    "order": "الطلب",
    "orders": "الطلبات",
    "phone": "الهاتف",
    "price": "السعر",
    "prices": "الأسعار",
    "priority": "الأولوية",
    "product": "المنتج",
    "quantity": "الكمية",
    "query": "عبارة البحث",
    "reason": "السبب",
    "reservation": "الحجز",
    "results": "النتائج",
    "room": "الغرفة",
    "service": "الخدمة",
    "services": "الخدمات",
    "size": "الحجم",
    "slots": "المواعيد",
    "start": "البداية",
    "status": "الحالة",
    "subject": "الموضوع",
    "text": "النص",
    "ticket": "التذكرة",
    "time": "الوقت",
    "times": "الأوقات",
    "title": "العنوان",
    "total": "الإجمالي",
    "type": "النوع",
    "user": "المستخدم",
}


def name_words(identifier: str) -> list[str]:
    """`bookingId`, `booking_id` and `Booking-ID` are all `booking`, `id`."""
    return [word.lower() for word in _WORD.findall(identifier)]


def arabic_name(identifier: str) -> str | None:
    words = name_words(identifier)
    if not 0 < len(words) <= 2 or not all(word in _ARABIC for word in words):
        return None
    if len(words) == 1:
        return _ARABIC[words[0]]
    # In an Arabic compound the head comes first, without its article: "order date" is "تاريخ الطلب".
    owner, head = (_ARABIC[word] for word in words)
    return None if " " in head else f"{head.removeprefix('ال')} {owner}"


def is_plural(name: str) -> bool:
    """Of an English name: "guests" is, and "address", "status" and "number of guests" are not."""
    words = name_words(name)
    return bool(words) and "of" not in words and _PLURAL.fullmatch(words[-1]) is not None


def field_name(identifier: str, language: Language) -> str:
    if language == "ar" and (name := arabic_name(identifier)):
        return name
    return " ".join("ID" if word == "id" else word for word in name_words(identifier)) or identifier
