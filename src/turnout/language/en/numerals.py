from turnout.language.packs import Vocabulary, table, vocabulary


class Numerals(Vocabulary):
    """Numbers as words."""

    cardinals = table("""
        0 = zero | 1 = one | 2 = two | 3 = three | 4 = four | 5 = five | 6 = six | 7 = seven | 8 = eight | 9 = nine
        10 = ten | 11 = eleven | 12 = twelve | 13 = thirteen | 14 = fourteen | 15 = fifteen | 16 = sixteen
        17 = seventeen | 18 = eighteen | 19 = nineteen | 20 = twenty | 30 = thirty | 40 = forty, fourty | 50 = fifty
        60 = sixty | 70 = seventy | 80 = eighty | 90 = ninety | 12 = dozen
    """)
    multipliers = table("""
        100 = hundred | 1000 = thousand | 1000000 = million | 1000000000 = billion
    """)
    ordinals = table("""
        1 = first | 2 = second | 3 = third | 4 = fourth | 5 = fifth | 6 = sixth | 7 = seventh | 8 = eighth | 9 = ninth
        10 = tenth | 11 = eleventh | 12 = twelfth | 13 = thirteenth | 14 = fourteenth | 15 = fifteenth | 16 = sixteenth
        17 = seventeenth | 18 = eighteenth | 19 = nineteenth | 20 = twentieth | 30 = thirtieth
    """)
    # Unlike the multipliers, these count only after a number: "2k", "two dozen".
    scales = table("12 = dozen | 1000 = k, grand | 1000000 = mil, mn")
    fractions = table("1/2 = half, a half, half a | 1/4 = a quarter, quarter of a | 3/4 = three quarters")
    point = vocabulary("point")
    # Before a multiplier, these leave the number open: "a few hundred".
    vague = vocabulary("few couple several some")
    # Coins, by how many make one of their currency. A fils is a hundredth of some and a thousandth of others.
    coins = table("100 = cent, cents, pence, penny, halala, halalas, piastres, piasters | 0 = fils, baisa")
    ordinal_suffixes = vocabulary("st nd rd th")
    links = vocabulary("and")
    # After these, "one" is a pronoun.
    pointers = vocabulary(
        "the this that which another other different new same no any each every next last first second third"
    )
