from turnout.language.en import routing as en
from turnout.language.packs import vocabulary


class Routing(en.Routing):
    linking = vocabulary("ماذا طيب طب وماذا")
