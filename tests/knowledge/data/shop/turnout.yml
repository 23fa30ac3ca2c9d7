version: 1
services:
  orders:
    description: A furniture shop's orders.
    tools:
      track_order:
        description: Tell where an order is.
        effect: read
        examples: ["Where is my order?", "Has my parcel shipped?", "Track my delivery", "وين طلبي؟", "متى يوصل طلبي؟"]
      cancel_order:
        description: Cancel an order.
        examples: ["Cancel my order", "I don't want it any more", "Please stop the order", "ألغي طلبي", "أريد إلغاء الطلب"]
      return_item:
        description: Return an item for a refund.
        examples: ["I want to return a chair", "Send this back", "I'd like a refund", "أريد إرجاع الكرسي", "ابغى استرجع فلوسي"]
      change_address:
        description: Change an order's delivery address.
        examples: ["Change my address", "Deliver it to my office instead", "I have moved", "غير عنواني", "وصلوه للمكتب"]
      book_assembly:
        description: Book a visit to assemble furniture.
        examples: ["Book assembly for my wardrobe", "Send someone to build my bed", "احجز تركيب للخزانة", "ابغى فني يركب السرير"]
      my_points:
        description: Tell the customer's balance of loyalty points.
        effect: read
        examples: ["How many points do I have?", "My points balance", "كم نقاطي؟", "رصيد النقاط"]
  help:
    description: The help centre.
    documents: [en, ar]
