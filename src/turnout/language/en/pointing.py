from collections.abc import Mapping
from re import Pattern

from turnout.language.packs import Vocabulary, phrases, vocabulary


class Pointing(Vocabulary):
    """How people point at one item among several."""

    # Beside the common fillers, these stand around an item's name and say nothing of it.
    fillers = vocabulary(
        "option number no nr num id ref choice item choose pick named called ending ends dr mr mrs ms ill im"
    )
    refusals = vocabulary("not or and")
    before_an_hour = vocabulary("at")
    # What people call any record, whatever the catalog calls it.
    things = vocabulary("booking appointment reservation order item")
    articles: tuple[str, ...] = ()
    # What Arabic writes onto the front of a name.
    particles: tuple[str, ...] = ()
    determiners = vocabulary("the my our a an some")
    own = phrases("my|our|mine")
    pronouns = vocabulary("one ones")
    numbering = vocabulary("number no nr num id ref ending")
    before_a_name = vocabulary("to with dr")
    joints = vocabulary("and plus also")
    contrasts = vocabulary("but just only because cause coz since")
    corrections = vocabulary("no nope sorry actually mean meant oops wait")
    # The item after these is ruled out, and so is the one before `stays`.
    ruling_out = phrases(
        "not|except|excluding|without|besides|apart from|other than|instead of|rather than|keep|keeping|leave|leaving",
        "(?:all|everything|anything) but|minus|don ?t (?:touch|change)",
    )
    removing = phrases("remove|drop|skip|take off|take out|forget|scratch|scrap")
    stays = phrases(
        "(?:is|are|s) (?:fine|ok|okay|good|correct|right|mine)|stays?|can stay|i ?(?:m|ll|will|am) keep\\w*"
    )
    forbidding = phrases("^(?:but |and |please |pls )*(?:don ?t|do not|never)(?! want| need| like| recogni| know)")
    adding = phrases("add|also|too|as well|^and|plus")
    editing = vocabulary("add remove extra more none neither")
    denials = vocabulary("not t never hasnt havent isnt wasnt didnt yet")
    everything = phrases(
        "(?<!that s )(?<!thats )(?<!at )(?<!of )all(?! right| good| day| the time)|everything|every one"
    )
    both = phrases("both|the two")
    both_or_a_day = phrases()
    another = vocabulary("another different wrong other")
    origins = vocabulary("from source origin")
    destinations = vocabulary("to into")
    offered = phrases("available|free|slot|opening")
    the_other = phrases("the other|my other|other one|another one|different one|wrong one")
    # After "not", these alone rule the item at hand out.
    at_hand = vocabulary("that this one")
    whichever = phrases(
        "any ?(?:one|body|time)|^any$|any(?= \\w+(?: is (?:fine|ok|good)| will do| works)?$)",
        "whoever|whichever|whenever|(?:doesn ?t|does not) matter|don ?t (?:care|mind)|no preference",
    )
    latest = phrases(
        "(?<!at )last(?! times?| name| four| 4| digits)|latest|most recent|recent|newest|latter|later one|just \\w+ed"
    )
    earliest = phrases("oldest|earliest|older one|earlier one")
    upcoming = phrases("next(?! to| time| page)|upcoming|soonest|nearest|first (?:available|free)|asap")
    cheapest = phrases("cheapest|cheaper")
    # An ordinal before these counts something else: "the 3rd time".
    counted = vocabulary("time times floor of attempt day week month")

    # Before a date, these say that it is the item's own, that it is the new one, or nothing.
    owning = vocabulary("my our from of")
    leading_to = vocabulary("to until till into for it")
    before_a_date = vocabulary("the this next on at")
    attached_to: tuple[str, ...] = ()
    instead = vocabulary("instead")
    same = phrases("same (?:time|hour|slot)|keep the time")
    after = vocabulary("after")
    before = vocabulary("before")
    # Periods, as a unit and how many of them from now.
    periods: Mapping[tuple[str, int], Pattern[str]] = {
        ("week", -1): phrases("(?:last|past) week"),
        ("week", 0): phrases("this week"),
        ("week", 1): phrases("next week"),
        ("month", -1): phrases("(?:last|past) month"),
        ("month", 0): phrases("this month"),
        ("month", 1): phrases("next month"),
    }
    # Parts of the day, by their first hour and the hour at which they end.
    day_parts: Mapping[tuple[int, int], Pattern[str]] = {
        (0, 12): phrases("morning"),
        (12, 18): phrases("afternoon"),
        (17, 24): phrases("evening|night|tonight"),
    }
    # These are months only after the second.
    not_months = vocabulary("may march mar")
    before_a_month = vocabulary("the my our in from of for and last")
