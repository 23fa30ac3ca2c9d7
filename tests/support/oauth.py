"""An OAuth 2 authorization server on loopback, for the client credentials grant."""

import secrets
from base64 import b64decode
from urllib.parse import parse_qsl, unquote_plus

from tests.support.api import Answer, Api

CLIENT, SECRET = "shop:bot", "s3cr3t +/=&"


class AuthServer(Api):
    def __init__(self, *, reads="header", lifetime=3600):
        super().__init__(self.issue)
        self.reads, self.lifetime = reads, lifetime
        self.issued, self.valid = [], set()

    @property
    def auth(self):
        return {"oauth2": {"token_url": f"{self.url}/token", "client_id": CLIENT, "client_secret": SECRET}}

    def issue(self, request):
        form = dict(parse_qsl(request.body.decode()))
        basic = b64decode(request.headers.get("authorization", "").removeprefix("Basic ")).decode()
        in_body = [form.get("client_id"), form.get("client_secret")]
        given = [*map(unquote_plus, basic.split(":"))] if self.reads == "header" else in_body
        if given != [CLIENT, SECRET] or form["grant_type"] != "client_credentials":
            return Answer(401, {"error": "invalid_client", "error_description": f"We do not know {given}."})
        self.issued.append(secrets.token_hex(16))
        self.valid.add(self.issued[-1])
        return Answer(200, {"access_token": self.issued[-1], "token_type": "Bearer", "expires_in": self.lifetime})

    def revoke(self):
        self.valid.clear()

    def guarding(self, answer):
        """An API's answer, for a request with a valid token."""

        def guarded(request):
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            return answer(request) if token in self.valid else Answer(401, {"message": f"{token} has expired"})

        return guarded
