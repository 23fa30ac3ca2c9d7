from turnout.language.packs import Vocabulary, vocabulary


class Routing(Vocabulary):
    # Words that tie a message to the one before it, and name no subject.
    linking = vocabulary("what how about then ok okay instead")
    # What an imported operation's name says that it does to its resource.
    actions = vocabulary("create add get fetch read list update replace delete remove")
