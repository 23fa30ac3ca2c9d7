# An online shop. Written for the ranking's tests; two of its tools have no examples on purpose.
version: 1
services:
  orders:
    description: Orders and their delivery.
    tools:
      track_order:
        description: Tell where an order is and when it arrives.
        examples:
          - Where is my parcel?
          - Has order 5521 shipped yet?
          - أين وصل طلبي؟
          - متى توصل الشحنة؟
      cancel_order:
        description: Cancel an order that has not shipped.
        examples:
          - Cancel order 5521
          - I no longer want what I ordered
          - ألغِ الطلب
          - أريد إلغاء طلبي
      return_item:
        description: Return an item and get a refund.
        examples:
          - I want to send these shoes back
          - It arrived broken, refund me
          - أريد إرجاع المنتج
          - كيف أسترد المبلغ؟
      change_address:
        description: Change the delivery address of an order.
        examples:
          - Deliver it to my office instead
          - I gave the wrong street
          - غيّر عنوان التوصيل
          - وصلوه لبيت أهلي
  shop:
    description: Products and branches.
    tools:
      check_stock:
        description: Tell whether a product is in stock.
        examples:
          - Do you have this jacket in large?
          - Is the blue kettle available?
          - هل يتوفر مقاس أكبر؟
          - عندكم لون أسود؟
      find_branch:
        description: Find the nearest branch of the shop.
        examples:
          - Where is your closest store?
          - Is there a branch in Jeddah?
          - أين أقرب فرع؟
          - عندكم فرع في الدمام؟
      loyalty_points:
        description: Show the customer's balance of loyalty points.
      send_invoice:
        description: Send the tax invoice for a purchase.
