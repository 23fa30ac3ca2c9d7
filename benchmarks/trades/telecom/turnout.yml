# A mobile and home internet operator, with five examples a tool and few titles. Model-written.
version: 1
timezone: Africa/Cairo
handoff: {after_misses: 3}
services:
  telecom:
    description: A mobile and home internet operator.
    base_url: http://127.0.0.1:9
    answers:
      stores:
        examples: ["Where is your nearest store?", Branch address, "Do you have a shop in Giza?", أقرب فرع فين؟, عناوين الفروع]
        reply: {en: All stores are listed at nile.example/stores., ar: كل الفروع على nile.example/stores.}
      esim:
        examples: ["Do you support eSIM?", "How do I get an eSIM?", "What does an eSIM cost?", عندكم شريحة إلكترونية؟, الشريحة الإلكترونية بكام؟]
        reply: {en: An eSIM costs 270 pounds in any store., ar: الشريحة الإلكترونية بـ 270 جنيهًا من أي فرع.}
    tools:
      usage:
        description: Show how much data and how many minutes are left.
        examples: ["How much data do I have left?", Check my usage, Remaining minutes, فاضل كام جيجا؟, استهلاكي]
        http: {path: /usage}
      list_addons:
        description: List the add-ons on sale.
        examples: ["What bundles do you have?", Show the add-ons, "Any offers?", ايه الباقات المتاحة؟, العروض]
        http: {path: /addons}
      buy_addon:
        description: Buy an add-on.
        examples: [Buy a bundle, Activate the weekend pack, I need extra data, اشترك في باقة, فعل لي باقة إضافية]
        input: {properties: {addon: {type: string}}, required: [addon]}
        depends: {addon: {tool: list_addons, label: {en: "{name}, {price} EGP", ar: "{name_ar}، {price} جنيه"}}}
        http: {method: POST, path: /subscriptions}
      my_subscriptions:
        description: List the customer's active subscriptions.
        examples: ["What am I subscribed to?", My active services, Show my subscriptions, أنا مشترك في ايه؟, اشتراكاتي]
        http: {path: /subscriptions}
      unsubscribe:
        description: Stop a subscription.
        examples: [Unsubscribe me, Stop this service, Turn off the horoscope service, الغي الاشتراك, وقف الخدمة دي]
        input: {properties: {subscription_id: {type: integer}}, required: [subscription_id]}
        depends: {subscription_id: {tool: my_subscriptions, label: {en: "{name}", ar: "{name_ar}"}}}
        http: {method: DELETE, path: "/subscriptions/{subscription_id}"}
      invoices:
        description: List the invoices.
        examples: [Show my bills, "How much is my bill?", Invoice history, فواتيري, الفاتورة كام؟]
        pages: {param: page}
        input: {properties: {page: {type: integer}}}
        http: {path: /invoices}
      pay_invoice:
        description: Pay an invoice with the saved card.
        examples: [Pay my bill, Settle the invoice, I want to pay, ادفع الفاتورة, عايز أسدد]
        input: {properties: {invoice_id: {type: string}}, required: [invoice_id]}
        depends: {invoice_id: {tool: invoices, where: {status: unpaid}, label: "{issued}, {amount} EGP"}}
        http: {method: POST, path: "/invoices/{invoice_id}/pay"}
      send_credit:
        description: Transfer credit to another number.
        examples: [Send 20 pounds to 01001112222, Transfer credit, Share my balance with a friend, حول رصيد, ابعت ٣٠ جنيه لرقم]
        input: {properties: {phone: {type: string}, amount: {type: number}}, required: [phone, amount]}
        http: {method: POST, path: /transfers}
      set_roaming:
        description: Turn roaming on or off.
        examples: [Turn on roaming, Disable roaming, I am travelling and need my line abroad, فعل التجوال, اقفل التجوال]
        input: {properties: {enabled: {type: boolean}}, required: [enabled]}
        http: {method: PUT, path: /roaming}
      visit_slots:
        description: List the times at which a technician can come.
        examples: ["When can a technician come?", Available visit times, "Any technician free this week?", الفني ييجي امتى؟, مواعيد الزيارة المتاحة]
        http: {path: /slots}
      book_technician:
        description: Book a technician's visit for the home internet.
        examples: [Send a technician, My home internet is down, Book a repair visit, عايز فني, النت الأرضي فاصل]
        input: {properties: {slot_id: {type: string}}, required: [slot_id]}
        depends: {slot_id: {tool: visit_slots, label: "{start}"}}
        http: {method: POST, path: /visits}
