from turnout.language.packs import Vocabulary, phrases, vocabulary


class Routing(Vocabulary):
    # Words that tie a message to the one before it, and name no subject.
    linking = vocabulary("what how about then ok okay instead")
    # What an imported operation's name says that it does to its resource.
    actions = vocabulary("create add get fetch read list update replace delete remove")
    # Ways to ask for information that are not worded as a question about it.
    asking = phrases(
        "tell me about|(?:like|want|wanted|need|wanna) to (?:know|ask|understand)|wondering|explain",
        "info|information on|policy|policies|terms and conditions|(?:opening|working|business) (?:hours|times)",
    )
    # What a business lays down about an action. Whoever asks for these does not ask for the action.
    terms = vocabulary("policy policies terms conditions rules deadline penalty")
