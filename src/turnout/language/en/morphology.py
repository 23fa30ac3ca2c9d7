"""The endings of English words."""

import re

SUFFIXES = (("ies", "s"), ("ation", "ing", "ion", "ied", "ed"), ("ate", "at", "e", "y"))
DERIVING = ("al", "ial", "ly", "ely", "ious", "ous", "ic", "er", "est")
WORD = re.compile("[a-z]{2,}")
PLURAL = re.compile("[a-z]{2,}[^asiu]s|people|children")
