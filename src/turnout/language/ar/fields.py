from turnout.language.en import fields as en
from turnout.language.packs import table


class Fields(en.Fields):
    names = table("""
        account = الحساب | address = العنوان | amount = المبلغ | appointment = الموعد | appointments = المواعيد
        balance = الرصيد | booking = الحجز | bookings = الحجوزات | category = الفئة | city = المدينة | close = الإغلاق
        closes = الإغلاق | code = الرمز | comment = التعليق | count = العدد | country = الدولة | currency = العملة
        customer = العميل | date = التاريخ | day = اليوم | days = الأيام | description = الوصف | destination = الوجهة
        duration = المدة | email = البريد الإلكتروني | employee = الموظف | end = النهاية | guests = الضيوف
        hours = الساعات | id = الرقم | invoice = الفاتورة | item = العنصر | items = العناصر | kind = النوع
        location = الموقع | message = الرسالة | minutes = الدقائق | name = الاسم | nights = الليالي | note = الملاحظة
        notes = الملاحظات | number = الرقم | open = الافتتاح | opens = الافتتاح | order = الطلب | orders = الطلبات
        phone = الهاتف | price = السعر | prices = الأسعار | priority = الأولوية | product = المنتج | quantity = الكمية
        query = عبارة البحث | reason = السبب | reservation = الحجز | results = النتائج | room = الغرفة
        service = الخدمة | services = الخدمات | size = الحجم | slots = المواعيد | start = البداية | status = الحالة
        subject = الموضوع | text = النص | ticket = التذكرة | time = الوقت | times = الأوقات | title = العنوان
        total = الإجمالي | type = النوع | user = المستخدم
    """)
    everyday = table("date = يوم | time = ساعة")
