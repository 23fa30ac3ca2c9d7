import pytest

from turnout.catalog.http import HttpConfig
from turnout.tools.requests import build_request

VALUES = ["a b", ["x", "y,z"], {"w": 1, "h": True}]


@pytest.mark.parametrize(
    ("location", "style", "explode", "expected"),
    [
        ("path", "simple", False, ["a%20b", "x,y%2Cz", "w,1,h,true"]),
        ("path", "simple", True, ["a%20b", "x,y%2Cz", "w=1,h=true"]),
        ("path", "label", False, [".a%20b", ".x,y%2Cz", ".w,1,h,true"]),
        ("path", "label", True, [".a%20b", ".x.y%2Cz", ".w=1.h=true"]),
        ("path", "matrix", False, [";p=a%20b", ";p=x,y%2Cz", ";p=w,1,h,true"]),
        ("path", "matrix", True, [";p=a%20b", ";p=x;p=y%2Cz", ";w=1;h=true"]),
        ("query", None, None, ["p=a%20b", "p=x&p=y%2Cz", "w=1&h=true"]),
        ("query", "form", False, ["p=a%20b", "p=x,y%2Cz", "p=w,1,h,true"]),
        ("query", "spaceDelimited", None, ["p=a%20b", "p=x%20y%2Cz", "p=w%201%20h%20true"]),
        ("query", "pipeDelimited", None, ["p=a%20b", "p=x%7Cy%2Cz", "p=w%7C1%7Ch%7Ctrue"]),
        ("query", "deepObject", True, ["p=a%20b", "p%5B0%5D=x&p%5B1%5D=y%2Cz", "p%5Bw%5D=1&p%5Bh%5D=true"]),
        ("header", None, None, ["a b", "x,y,z", "w,1,h,true"]),
        ("header", "simple", True, ["a b", "x,y,z", "w=1,h=true"]),
        ("header", "json", None, ['"a b"', '["x","y,z"]', '{"w":1,"h":true}']),
        ("cookie", "form", False, ["p=a%20b", "p=x,y%2Cz", "p=w,1,h,true"]),
        ("cookie", "form", True, ["p=a%20b", "p=x; p=y%2Cz", "w=1; h=true"]),
    ],
)
def test_each_style(location, style, explode, expected):
    parameter = {"in": location, "style": style, "explode": explode}
    http = HttpConfig(path="/{p}" if location == "path" else "/", parameters={"p": parameter})

    def written(value):
        request = build_request("http://127.0.0.1", http, {"p": value}, {})
        return request.headers.get("p") or request.headers.get("cookie") or request.url.raw_path.decode().lstrip("/?")

    assert [written(value) for value in VALUES] == expected


def test_queries_in_the_address_and_the_path_are_kept():
    request = build_request("http://127.0.0.1/v1?version=2", HttpConfig(path="find?kind=a"), {"q": "b"}, {})
    assert request.url.raw_path == b"/v1/find?version=2&kind=a&q=b"
