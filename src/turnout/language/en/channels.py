from turnout.language.packs import Wording


class OnChannels(Wording):
    choose = "Choose"
    edited = "Editing a message doesn't change your request. Could you send the change as a new message?"
