from turnout.language.en import demo as en


class Demo(en.Demo):
    starters = ("كم سعر المساج؟", "وين مكانكم؟")
