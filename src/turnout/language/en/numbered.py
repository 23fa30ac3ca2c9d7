from turnout.language.packs import Vocabulary, vocabulary


class Numbered(Vocabulary):
    # What a long number is said to be of, when it is no payment card's.
    things = vocabulary(
        "order orders invoice booking reservation tracking shipment parcel ticket reference ref receipt transaction",
        "phone mobile tel telephone whatsapp imei serial barcode sku",
    )
    cards = vocabulary("card cards visa mastercard amex mada pan cc")
    # The other words in the name of an argument that takes a card's number, and not its id or its holder.
    of_a_card = vocabulary("number no num credit debit payment bank new")
    # What may stand between the thing and its number.
    between = vocabulary("number no nr num id code is was")
