from turnout.language.packs import Vocabulary, Wording, phrases, vocabulary


class OnChannels(Wording):
    choose = "Choose"
    edited = "Editing a message doesn't change your request. Could you send the change as a new message?"
    too_fast = "You're writing faster than I can follow. Please wait a minute, then send that again."
    note_unclear = "I couldn't make out that voice note. Could you type your message?"
    note_too_long = "That voice note is too long for me. Could you send a shorter one, or type your message?"
    file_too_large = "That file is too large for me. Could you send a smaller one?"
    file_unreadable = "I couldn't open what you sent. Could you send it again?"
    what_for = "I have what you sent, but I can't tell what you need from it. Could you type what you'd like me to do?"
    opted_out = "You won't get any more reminders or updates from us. Send START to get them again."
    opted_in = "You'll get reminders and updates from us again. Send STOP to end them."
    # What an operator reads in place of a message that has no words.
    not_shown = "[a sticker, a poll or the like]"
    was_edited = "[edited] {text}"


class Subscriptions(Vocabulary):
    """Each is a whole message."""

    stop = phrases("(?:please )?(?:stop|stop all|stopall|unsubscribe|opt out|stop (?:promotions|messages))(?: please)?")
    start = phrases("(?:please )?(?:start|unstop|subscribe|opt in)(?: please)?")


class SharedValues(Vocabulary):
    """Words in an argument's name that say which part of a shared place or contact it takes."""

    latitude = vocabulary("lat latitude")
    longitude = vocabulary("lon lng long longitude")
    place = vocabulary("address location place coordinates destination pickup dropoff")
    # What may stand beside those when the argument is a whole place, unlike `pickup_time`.
    of_a_place = vocabulary(
        "delivery shipping billing home work street full new from to start end meeting customer service"
    )
    phone = vocabulary("phone mobile tel telephone whatsapp")
    name = vocabulary("name")
    # What may stand beside "name" when it is a person's whole name.
    person = vocabulary("full contact customer guest recipient patient person visitor passenger client")
    # An address that is no place.
    electronic = vocabulary("email mail ip mac web url wallet id")
