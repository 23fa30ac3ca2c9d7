import re

from turnout.language.en import secrets as en


class Secrets(en.Secrets):
    anywhere = re.compile(r"كلم[ةه][ _-]?(ال)?(مرور|سر)|الرقم[ _-]?السري")
