from turnout.language.en import builtins as en


class Builtins(en.Builtins):
    search_documents = "الإجابة عن سؤال من المستندات"
