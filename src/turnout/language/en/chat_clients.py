from turnout.language.packs import Wording


class InChatClients(Wording):
    passed_on = "Your message has been passed on to our team. Their answer will show here when you next write."
