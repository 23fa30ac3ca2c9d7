"""Which numbers are masked, and which are left alone."""

import pytest
from pydantic import ValidationError

from turnout.catalog.masks import MASK, Masks
from turnout.catalog.privacy import PrivacyConfig

BOTH = Masks(cards=True, ibans=True)


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("", "4111111111111111", ""),
        ("pay order 7 with ", "5555-5555-5555-4444", "."),
        ("", "4111 1111 1111 1111", " 12/27 123"),
        ("amount 250 ", "4111 1111 1111 1111", " 737"),
        ("my order ", "4111 1111 1111 1111", ""),
        ("amex ", "3782 822463 10005", ""),
        ("", "378282246310005", ""),
        ("", "30569309025904", ""),
        ("", "2223003122003222", ""),
        ("", "6205 5000 0000 0000 004", ""),
        ("card", "4111111111111111", ""),
        ("visa-", "4111111111111111", "exp"),
        ("", "4111.1111.1111.1111", ""),
        ("", "4111 - 1111 - 1111 - 1111", ""),
        ("", "41111111 11111111", ""),
        ("", "4111\n1111\n1111\n1111", ""),
        ("\u200e", "4111\u00a01111\u200e\u00a01111\u20111111", ""),
        ("رقم بطاقتي ", "٤١١١ ١١١١ ١١١١ ١١١١", " شكرا"),
        ("بطاقتي", "٤١١١١١١١١١١١١١١١", ""),
        ("to ", "GB82 WEST 1234 5698 7654 32", " please"),
        ("iban:", "sa0380000000608010167519", ""),
        ("IBAN", "AE07 0331 2345 6789 0123 456", " and"),
        ("حسابي ", "SA٠٣ ٨٠٠٠ ٠٠٠٠ ٦٠٨٠ ١٠١٦ ٧٥١٩", ""),
        ("", "DE89-3704-0044-0532-0130-00", " 50 euros"),
    ],
)
def test_masked(before, secret, after):
    assert BOTH.text(before + secret + after) == before + MASK + after


@pytest.mark.parametrize(
    "text",
    [
        "4111111111111112",
        "1234567812345670",
        "order 4111111111111111",
        "tracking number is #4111111111111111",
        "رقم الطلب ٤١١١١١١١١١١١١١١١",
        "ORD-4111111111111111",
        "403-1234567-1234567",
        "+966 55 501 0199",
        "00971501234567",
        "4915112345678",
        "+30569309025904",
        "0555010199 0555010198",
        "2030-05-02 17:00 2030-05-03",
        "94001118992233445566778899",
        "1893456000000",
        "GB82 WEST 1234 5698 7654 33",
        "SA12 is my flight and it leaves soon",
    ],
)
def test_left_alone(text):
    assert BOTH.text(text) == text


def test_a_fields_name_says_what_its_number_is():
    number = 4111111111111111
    value = {"orderId": number, "id": str(number), "card_id": number, "paid_with": [number], "ok": True, "total": 5}
    assert BOTH.value(value) == value | {"card_id": MASK, "paid_with": [MASK]}
    assert BOTH.spoiled({"order_id": str(number), "note": {"a": f"use {MASK}"}, "pan": number}) == ["note", "pan"]


def test_matches_that_overlap_make_one_mask():
    assert Masks(cards=True, patterns=[r"1111 pin \d+"]).text("a 4111 1111 1111 1111 PIN 12 b") == f"a {MASK} b"


def test_a_text_that_a_pattern_cannot_finish_is_masked_whole():
    assert Masks(patterns=[r"(a|aa)+\1$"]).text("a" * 200 + "!") == MASK


@pytest.mark.parametrize("mask", [["card", "iban"], ["Card", " IBAN"], "card, iban"])
def test_ways_to_list_masks(mask):
    assert PrivacyConfig(mask=mask).mask == ["card", "iban"]


@pytest.mark.parametrize(
    ("mask", "message"),
    [("cards", "is no mask"), ({"pattern": "("}, "not a regular expression"), ({"pattern": r"\d*"}, "empty text")],
)
def test_a_mistaken_mask_is_refused(mask, message):
    with pytest.raises(ValidationError, match=message):
        PrivacyConfig(mask=[mask])


def test_arguments_that_need_a_masked_value_are_found():
    masks = Masks(cards=True, ibans=True, patterns=[r"N-\d+"])
    payee = {"properties": {"toIban": {}, "name": {}}}
    properties = {"card_number": {}, "card_id": {}, "card_holder": {}, "payee": payee, "who": {"examples": ["N-1"]}}
    assert list(masks.wanted_by({"properties": properties})) == ["card_number", "payee.toIban", "who"]
