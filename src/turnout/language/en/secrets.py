from turnout.language.packs import Vocabulary, phrases, vocabulary


class Secrets(Vocabulary):
    """The words of an argument's or a field's name that mark it as a credential."""

    anywhere = phrases()
    names = vocabulary("passwd pwd passphrase passcode secret credential authorization jwt bearer cookie auth")
    endings = vocabulary(
        "password apikey apitoken accesstoken authtoken refreshtoken clientsecret privatekey secretkey accesskey"
    )
    records = vocabulary("authorization token cookie")
    # Before "key", "pass" and "token".
    keys = vocabulary("api access secret private auth signing encryption master admin ssh license subscription")
    passes = vocabulary("user db admin smtp old new")
    opening_tokens = vocabulary("api access auth refresh bearer secret")
    # A token that marks a place in a list, counts text or names a coin opens nothing.
    plain_tokens = vocabulary(
        "page next prev previous continuation pagination paging cursor sync resume start end",
        "max min num total input output prompt completion stop per separator idempotency from to base quote",
    )
    # They leave a name's meaning to the word before them.
    suffixes = vocabulary("value string hash header confirm confirmation b base")
    # In a record that stands under a sensitive name, the fields that may hold the credential itself.
    contents = vocabulary("value key data code raw text")
    # The last word in the name of a bound value that tells nobody anything, and that ordinary results are full of.
    settings = vocabulary(
        "currency lang language locale country region city timezone zone tz unit units year format version",
        "status state type kind mode category priority channel source sort order direction view",
        "limit size count page max fields expand include",
    )
