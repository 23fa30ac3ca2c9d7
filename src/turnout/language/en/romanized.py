from turnout.language.packs import Vocabulary, table, vocabulary


class Romanized(Vocabulary):
    """How a language with a script of its own is typed in Latin letters."""

    # Each letter's usual spellings, its rarer ones, those at a word's edges, and those of words taken from English.
    letters = table("")
    rare_letters = table("")
    first_letters = table("")
    last_letters = table("")
    loan_letters = table("")
    # Spellings that no English word or common name has. One of them shows that a message is romanised.
    sure = table("")
    # Spellings that count only in such a message.
    weak = table("")
    # Spellings that count in an answer to a confirmation, which is often one word long.
    answers = table("")
    # These are English words too, so they count only if the question was put in this language.
    answers_like_english = table("")
    # The article, alone or fused with a preposition: what it puts before a word, and what it is before a foreign one.
    articles = table("")
    lone_articles = table("")
    # What a word is after the article, where that is another word with the same sound.
    definite = table("")
    # Everyday words, beside those of the other topics, that are found by their sound.
    everyday = vocabulary()
    # What may be written onto a word.
    prefixes = vocabulary()
    suffixes = vocabulary()
    # English words, beside those of the other topics, that would otherwise sound like such a word.
    english = vocabulary(
        "order book booking delivery refund size small medium large black white red blue green gold silver shirt shoes",
        "sale seat seats table card cash bill mall mail email online offer team total taken model hotel salon water",
        "meal menu main line hair nail man men woman baby male female dinner lunch break bank loan data date item gate",
        "kg km kilo kilos gb mb tb ml cm mm lb lbs oz ft pcs pc pax ppl yrs yr sec secs x k bed beds bedroom bedrooms",
    )
