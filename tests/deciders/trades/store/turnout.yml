# An online store, with every kind of lookup. It is routed by words alone. Model-written.
version: 1
timezone: Asia/Dubai
routing: {encoder: none}
handoff: {}
services:
  store:
    description: An online store.
    base_url: http://127.0.0.1:9
    documents: [terms.md]
    labels:
      status:
        open: {en: being packed, ar: قيد التجهيز}
    answers:
      address:
        examples: ["Where are you located?", "What is your address?", أين موقعكم؟]
        reply: {en: We are in Deira., ar: نحن في ديرة.}
    tools:
      orders:
        description: List the customer's orders.
        examples: [Show my orders, اعرض طلباتي]
        input: {properties: {cursor: {type: string}}}
        pages: {param: cursor, next: next}
        http: {path: /orders}
      order_lines:
        description: Show what is in an order.
        examples: ["What is in my order?", ماذا في الطلب؟]
        input: {properties: {order_id: {type: string}}, required: [order_id]}
        depends: {order_id: &order {tool: orders, items: orders, label: "{id}: {summary}"}}
        http: {path: "/orders/{order_id}"}
      cancel_order:
        title: {en: Cancel an order, ar: إلغاء طلب}
        description: Cancel an order.
        examples: [Cancel my order, ألغي الطلب, أريد إلغاء الأوردر]
        input: {properties: {order_id: {type: string}}, required: [order_id]}
        depends: {order_id: {<<: *order, where: {status: open}}}
        http: {method: DELETE, path: "/orders/{order_id}"}
      return_items:
        title: {en: Return items, ar: إرجاع منتجات}
        description: Return items of a delivered order.
        examples: [I want to return an item, Return the jacket, أريد إرجاع منتج]
        input:
          properties:
            order_id: {type: string}
            items:
              type: array
              items: {type: object, properties: {sku: {type: string}, quantity: {type: integer}}, required: [sku, quantity]}
            reason: {enum: [damaged, size]}
          required: [order_id, items, reason]
        arguments:
          reason: {x-title: {en: why it goes back}, x-labels: {damaged: {en: [damaged, torn]}, size: {en: [wrong size, too small]}}}
        depends:
          order_id: {<<: *order, where: {status: [delivered, collected]}}
          "items[].sku": {tool: order_lines, value: sku, label: "{name}"}
        http: {method: POST, path: /returns}
      topics:
        description: List the newsletter's topics.
        http: {path: /topics}
      subscribe:
        description: Subscribe to newsletter topics.
        examples: [Subscribe me to the newsletter, اشترك في النشرة]
        input: {properties: {topics: {type: array, items: {type: integer}}}, required: [topics]}
        depends: {topics: {tool: topics, label: "{name}"}}
        http: {method: POST, path: /newsletter}
      feedback:
        description: Leave feedback about an order.
        examples: [I'm writing with some feedback, Leave a review]
        input: {properties: {order_id: {type: string}, stars: {type: integer}}, required: [order_id, stars]}
        http: {method: POST, path: /feedback}
      add_points:
        description: Add loyalty points.
        examples: [Add 10 points]
        confirm: false
        rules: [{require: args.points <= 100, reason: That is too many.}, {when: args.points > 50, approval: manager}]
        input: {properties: {points: {type: integer}}, required: [points]}
        http: {method: POST, path: /points}
