from turnout.language.packs import Wording


class Outcomes(Wording):
    """What the state machine has to tell a person, whichever decider is in use."""

    unavailable = "What you asked for earlier is no longer available here, so I have dropped it."
    looked_up = "So far I have looked up: {titles}."
    out_of_steps = "I had to stop there, so the rest of your request is not done. Tell me if I should go on."
    # Business rules.
    rule_refused = "Sorry, our rules don't allow that."
    rule_unchecked = "I couldn't check whether that is allowed, so I have not done it. Please try again later."
    # Approvals.
    needs_approval = "That needs approval, so it is not done yet. I have asked for it, and will tell you the answer."
    too_many_approvals = "Too many of your requests are waiting for approval. Please try again once they are answered."
    needs_another_approval = "Your request needs one more approval, and I have asked for it: {request}"
    approved = "Your request was approved."
    approved_in_vain = "Your request was approved, but I could not carry it out: {request}"
    rejected = "Your request was not approved, so it was not done: {request}"
    rejected_because = "The reason: {reason}"
    approval_expired = "Nobody approved your request in time, so it was not done: {request}"
    taken_back = "All right, I have withdrawn the request that was waiting for approval."
    # Handing over to a person.
    handed_off = "I'm passing you to a person, who will answer here."
    handed_off_after_misses = "Sorry, I'm not understanding you."
    outside_hours = (
        "Nobody from our team is here right now. I have passed this on, and you can expect someone on {day} "
        "from {time}. Until then, I can still help."
    )
    nobody_came = "Sorry, nobody from our team was free to answer. I'm back, and can help with anything else."
