import pytest

from turnout.catalog.sensitive import is_sensitive, sensitive_paths

SECRETS = """password Password new_password passwordConfirmation api_key apiKey X-API-Key APIKEY token access_token
accessToken AuthToken client_secret secret private_key Authorization credentials aws_secret_access_key passwd
session_token pass db_pass password2 bearer_token كلمة_المرور base_api_token refresh_token_value"""
ORDINARY = """page_token PageToken nextPageToken max_tokens maxOutputTokens continuation_token token_count tokens_used
key primaryKey sort_key keyword author secretary passenger password_policy idempotency_key boarding_pass address
nonSeparatorTokens status class"""


@pytest.mark.parametrize("name", SECRETS.split())
def test_credentials(name):
    assert is_sensitive(name)


@pytest.mark.parametrize("name", ORDINARY.split())
def test_ordinary_names(name):
    assert not is_sensitive(name)


def test_credentials_are_found_at_any_depth():
    assert list(sensitive_paths({"users": [{"name": "a", "password": "b"}]})) == ["users.0.password"]
