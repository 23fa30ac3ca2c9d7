from turnout.language.packs import Vocabulary, Wording, phrases, vocabulary


class Starter(Wording):
    """What `turnout init` writes for people to read or to say."""

    where_is_it = "Where is order 1042?"
    status = "Your order is {status}."
    cancel_it = "Cancel order 1042"
    what_to_find = "What are you looking for?"
    search_words = "search"


class ApiNames(Vocabulary):
    """How APIs name their routes, parameters and fields, and how they word a condition."""

    sign_in = vocabulary("token login logout signin signout authenticate authorize")
    sign_in_folders = vocabulary("oauth oauth2 auth oidc")
    probes = vocabulary("health healthz healthcheck live livez readyz ready ping metrics")
    staff_only = vocabulary("admin internal staff backoffice")
    searches = vocabulary("search query find lookup")
    search_arguments = vocabulary("q query search term keyword keywords")

    people = vocabulary(
        "customer user member client patient guest tenant resident student reader passenger subscriber employee",
        "buyer shopper rider caller sender",
    )
    contacts = vocabulary("phone mobile msisdn email number no")
    ids = vocabulary("id ids uid gid sid uuid guid")
    codes = vocabulary("sku skus slug code codes ref reference number no")

    qualifiers = vocabulary("new old from to source target destination preferred selected related parent")

    # The fields that tell one item of a list from another, the best first.
    names = ("name", "title", "label", "subject", "summary", "description")
    states = vocabulary("status state stage")

    articles = vocabulary("a an the all")
    only = phrases("only", "must", "while", "as long as", "provided", "requires?")
    never = phrases("not", "cannot", "can t", "never", "fails?", "no longer")
    unless = phrases("unless", "except", "until", "before")
