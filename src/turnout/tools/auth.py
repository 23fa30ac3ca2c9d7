"""Credentials: the service's from the configuration, or a sender's own from the application."""

import inspect
import logging
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from turnout.catalog.services import Auth
from turnout.errors import ToolError
from turnout.tools.calls import Caller
from turnout.tools.threads import run_off_loop

Credential: TypeAlias = str | Mapping[str, Any] | None
Credentials: TypeAlias = Callable[[Caller, str], Credential | Awaitable[Credential]]

logger = logging.getLogger(__name__)


async def ask_for_auth(credentials: Credentials, caller: Caller, service: str, usual: Auth | None) -> Auth | None:
    """A bare token goes where the service's own would: in its header, or else as a bearer token."""
    ask: Callable[[], Any] = partial(credentials, caller, service)
    try:
        given = await (ask() if inspect.iscoroutinefunction(credentials) else run_off_loop(ask))
        if isinstance(given, str):
            given = {"header": usual.header, "value": given} if usual and usual.header else {"bearer": given}
        auth = None if given is None else Auth.model_validate(given)
        if auth and auth.oauth2:
            raise ToolError("credentials= must give a sender's token; oauth2 is for a service's own.", reason=None)
        return auth
    except ToolError:
        raise
    except Exception as error:
        # Only the type: the text may quote a secret that is not known here.
        logger.error("credentials= failed for the service %s: %s", service, type(error).__name__)
        raise ToolError("The credentials for this service could not be obtained.", reason=None) from None


def auth_headers(auth: Auth | None) -> dict[str, str]:
    if auth is None or auth.oauth2:
        return {}
    token = _token(auth)
    if not token or not token.isprintable():
        raise ToolError("The credential for this service is empty or holds a control character.", reason=None)
    if auth.header:
        return {auth.header: token}
    return {"Authorization": f"{'Basic' if auth.basic else 'Bearer'} {token}"}


def auth_secrets(auth: Auth | None) -> list[str]:
    if auth is None:
        return []
    if auth.oauth2:
        return [auth.oauth2.client_secret.get_secret_value().strip()]
    token = _token(auth)
    if auth.basic:
        # Some APIs take their key as the user name, with no password.
        return [token, auth.basic.password.get_secret_value() or auth.basic.username.get_secret_value()]
    return [token, token.rpartition(" ")[2]]  # A header's value may be "Token abc".


def _token(auth: Auth) -> str:
    if auth.basic:
        pair = f"{auth.basic.username.get_secret_value()}:{auth.basic.password.get_secret_value()}"
        return b64encode(pair.encode()).decode()
    secret = auth.bearer or auth.value
    return secret.get_secret_value().strip() if secret else ""
