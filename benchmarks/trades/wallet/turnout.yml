# A payments wallet, with five examples a tool and no handoff. Model-written.
version: 1
timezone: Asia/Dubai
services:
  wallet:
    description: A mobile wallet.
    base_url: http://127.0.0.1:9
    documents: [help/*.md]
    answers:
      abroad:
        examples: ["Does the card work abroad?", "Can I use it when I travel?", "Can I pay in other countries?", هل تعمل البطاقة خارج الدولة؟, أقدر أستخدمها في السفر؟]
        reply: {en: The card works worldwide., ar: تعمل البطاقة في كل الدول.}
    tools:
      balance:
        description: Tell the wallet's balance.
        examples: ["What's my balance?", "How much money do I have?", Check my account, كم رصيدي؟, كم باقي في حسابي؟]
        http: {path: /balance}
      transactions:
        description: List recent payments.
        examples: [Show my transactions, "What did I spend lately?", My payment history, اعرض العمليات الأخيرة, كشف الحساب]
        http: {path: /transactions}
      dispute:
        title: {en: Dispute a payment, ar: الاعتراض على عملية}
        description: Dispute a payment.
        examples: [I want to dispute a charge, "I don't recognise this payment", I was charged twice, أريد الاعتراض على عملية, انخصم مني مبلغ بالغلط]
        input:
          properties:
            transaction_id: {type: string}
            reason:
              enum: [unknown, duplicate, not_received]
              x-title: {en: reason, ar: السبب}
              x-labels:
                unknown: {en: [not mine, "don't recognise", fraud], ar: [ليست لي, ما أعرفها]}
                duplicate: {en: [charged twice, twice, duplicate], ar: [مكررة, مرتين]}
                not_received: {en: [never received, never arrived], ar: [لم أستلم, ما وصل]}
          required: [transaction_id, reason]
        depends:
          transaction_id: {tool: transactions, label: "{merchant}, AED {amount}, {date}"}
        http: {method: POST, path: /disputes}
      payees:
        description: List the people that money can be sent to.
        examples: [Show my payees, "Who can I send money to?", List my beneficiaries, اعرض المستفيدين, قائمة المستفيدين]
        http: {path: /payees}
      transfer:
        title: {en: Send money, ar: تحويل مبلغ}
        description: Send money to a payee.
        examples: [Send 100 to Ali, I want to transfer money, Make a transfer of 40 dirhams, حول ٢٠٠ درهم لعلي, أريد تحويل مبلغ]
        input:
          properties:
            payee_id: {type: string, x-title: {en: payee, ar: المستفيد}}
            amount: {type: number, minimum: 1}
          required: [payee_id, amount]
        depends:
          payee_id: {tool: payees, label: {en: "{name}", ar: "{name_ar}"}}
        http: {method: POST, path: /transfers}
      bills:
        description: List the bills.
        examples: [Show my bills, "What do I owe?", "Any bills due?", اعرض فواتيري, ما الفواتير المستحقة؟]
        http: {path: /bills}
      pay_bill:
        title: {en: Pay a bill, ar: سداد فاتورة}
        description: Pay a bill.
        examples: [Pay my bill, Settle the gas bill, I want to pay an invoice, سدد الفاتورة, أريد دفع فاتورة الغاز]
        input: {properties: {bill_id: {type: integer}}, required: [bill_id]}
        depends:
          bill_id: {tool: bills, where: {paid: false}, label: {en: "{name}, AED {amount}", ar: "{name_ar}، {amount} درهم"}}
        http: {method: POST, path: "/bills/{bill_id}/pay"}
      cards:
        description: List the cards.
        examples: [Show my cards, "Which cards do I have?", List my cards, اعرض بطاقاتي, ما هي بطاقاتي؟]
        http: {path: /cards}
      freeze:
        title: {en: Freeze a card, ar: إيقاف بطاقة}
        description: Freeze a card.
        examples: [Freeze my card, I lost my card, Block the card, أوقف بطاقتي, ضاعت بطاقتي]
        input: {properties: {card_id: {type: string}}, required: [card_id]}
        depends:
          card_id: {tool: cards, where: {state: active}, label: "{brand} {last4}"}
        http: {method: POST, path: "/cards/{card_id}/freeze"}
      top_up:
        title: {en: Top up a phone, ar: شحن رصيد جوال}
        description: Buy credit for a mobile number.
        examples: [Top up my phone, Recharge 0501112222 with 20, I need phone credit, اشحن جوالي, أريد شحن رصيد لرقم]
        input: {properties: {phone: {type: string}, amount: {type: integer}}, required: [phone, amount]}
        http: {method: POST, path: /topups}
      save:
        title: {en: Add to savings, ar: إضافة إلى الادخار}
        description: Put money into the savings pot.
        examples: [Put 50 in my savings, Add 10 to the savings pot, Save 200 dirhams, أضف ١٠٠ إلى الادخار, حط ٥٠ في الحصالة]
        confirm: false
        input: {properties: {amount: {type: number}}, required: [amount]}
        http: {method: POST, path: /savings}
