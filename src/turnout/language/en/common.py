from turnout.language.packs import Vocabulary, vocabulary


class Common(Vocabulary):
    # Words that carry a value into a conversation without asking for anything of their own.
    fillers = vocabulary(
        "a an the and or but so then also too to at on in for of by",
        "with about around as it its that this one ones s m d ll",
        "i me my we us you is are be was am will would can could do",
        "does let lets please pls plz just only now well oh um hmm",
        "yes yeah yep ok okay sure fine no not nope sorry oops wait actually instead rather mean meant better prefer",
        "make change switch move set put try go take use say want like need works work good great thanks thank maybe",
        "what how same should u im ill wanna gonna btw tho thx hey hi asap",
    )
    # Words that any request may have, whatever it asks for.
    function_words = vocabulary(
        "a an the this that these those i me my we us our you your it its he she they them their s m d t ll ve re",
        "is am are was were be been do does did have has had can could will would should may might",
        "to of in on at for with by from as and or but so if there please just some any like want need tell",
    )
