"""What `turnout init --openapi` proposes, read back from the file that it writes."""

import pytest

from tests.support.specs import NUMBER, TEXT, operation, record, ref, write_spec
from turnout.catalog import assemble, load_config
from turnout.catalog.openapi import import_services
from turnout.cli.init import init_command

DAY = TEXT | {"format": "date"}
STATES = ["requested", "confirmed", "completed", "cancelled"]
SCHEMAS = {
    "Visit": record(
        visitId=TEXT | {"format": "uuid"},
        doctorName=TEXT,
        day=DAY,
        state=TEXT | {"enum": STATES},
        tests={"type": "array", "items": record(testCode=TEXT, title=TEXT)},
    ),
    "Doctor": record(id=NUMBER, name_en=TEXT, name_ar=TEXT),
}


def many(item):
    return {"type": "array", "items": item}


def given(name, place="query", schema=TEXT, required=False):
    return {"name": name, "in": place, "required": required, "schema": schema}


def read(name, answer, *parameters):
    content = {"200": {"description": "", "content": {"application/json": {"schema": answer}}}}
    return {"get": operation(name, parameters=list(parameters), responses=content)}


def clinic(description="Cancel a visit."):
    patient = given("patientId", required=True)
    booking = record("patient_id", "doctorId", "slotId", patient_id=TEXT, doctorId=NUMBER, slotId=TEXT, visitId=TEXT)
    return {
        "/v1/visits": read("myVisits", record(content=many(ref("Visit")), nextCursor=TEXT), patient, given("cursor"))
        | {"post": operation("bookVisit", booking)},
        "/v1/visits/{id}": read("getVisit", ref("Visit"), patient)
        | {"delete": operation("cancelVisit", description=description, parameters=[patient])},
        "/v1/visits/{id}/reports": {"post": operation("sendReports", record("testCodes", testCodes=many(TEXT)))},
        "/v1/doctors": read("listDoctors", many(ref("Doctor"))),
        "/v1/doctors/{doctorId}/free-slots": read("slots", many(record(id=TEXT)), given("day", "query", DAY, True)),
        "/v1/doctors/search": {"post": operation("searchDoctors", record("query", query=TEXT))},
        "/v1/auth/refresh": {"post": operation("refresh")},
        "/v1/sessions": {"post": operation("start", responses=read("", record(accessToken=TEXT))["get"]["responses"])},
        "/v1/health": read("health", {}),
        "/v1/prescriptions/ready": read("readyPrescriptions", {}),
    }


@pytest.fixture
def proposed(tmp_path):
    def proposed(paths, **more):
        write_spec(tmp_path, paths, SCHEMAS, **more)
        init_command(tmp_path, openapi=tmp_path / "spec.json")
        loaded = load_config(tmp_path / "turnout.yml")
        return assemble(loaded, *import_services(loaded))

    return proposed


def test_routes_for_signing_in_and_for_probes_are_left_out(proposed):
    catalog = proposed(clinic())
    assert catalog.services["shop"].openapi.exclude == ["refresh", "start", "health"]
    assert (catalog.tools["shop.searchDoctors"].effect, catalog.tools["shop.bookVisit"].effect) == ("read", "write")


def test_the_argument_that_names_the_person_is_bound_in_every_spelling(proposed):
    assert proposed(clinic()).services["shop"].bind == {"patientId": "sender.id", "patient_id": "sender.id"}


def test_an_id_is_looked_up_in_the_list_that_has_it(proposed):
    lookups = {
        f"{tool.id.removeprefix('shop.')} {name}": (need.tool, need.items, need.value)
        for tool in proposed(clinic()).tools.values()
        for name, need in tool.depends.items()
    }
    visit, doctor = ("shop.myVisits", "content", "visitId"), ("shop.listDoctors", None, "id")
    assert lookups == {
        "bookVisit doctorId": doctor,
        "bookVisit slotId": ("shop.slots", None, "id"),
        "getVisit id": visit,
        "cancelVisit id": visit,
        "sendReports id": visit,
        "sendReports testCodes": ("shop.getVisit", "tests", "testCode"),
        "slots doctorId": doctor,
    }


def test_labels_show_names_in_each_language_and_no_uuid(proposed):
    tools = proposed(clinic()).tools
    assert tools["shop.getVisit"].depends["id"].label == "{doctorName}, {day}, {state}"
    assert tools["shop.slots"].depends["doctorId"].label == {"en": "{name_en}", "ar": "{name_ar}"}


@pytest.mark.parametrize(
    ("description", "states"),
    [
        ("Only requested or confirmed visits can be cancelled.", ["requested", "confirmed"]),
        ("Calls off a confirmed visit.", ["confirmed"]),
        ("A completed visit cannot be cancelled.", ["requested", "confirmed", "cancelled"]),
        ("Fails unless the visit is confirmed.", ["confirmed"]),
        ("Marks the visit as cancelled, and tells the doctor.", None),
        ("The fee is refunded only if the doctor had not confirmed.", None),
    ],
)
def test_a_stated_condition_becomes_a_filter(proposed, description, states):
    assert proposed(clinic(description)).tools["shop.cancelVisit"].depends["id"].where.get("state") == states


@pytest.mark.parametrize(
    ("parameters", "beside", "pages"),
    [
        ([given("page", schema=NUMBER | {"default": 0})], {"totalPages": NUMBER}, ("page", None, False, 0)),
        ([given("page", schema=NUMBER)], {"next": TEXT, "previous": TEXT}, ("page", "next", False, 1)),
        ([given("limit", schema=NUMBER), given("skip", schema=NUMBER)], {}, ("skip", None, True, 0)),
        ([given("pageToken")], {"nextPageToken": TEXT}, ("pageToken", "nextPageToken", False, 1)),
        ([given("after")], {"pageInfo": record(endCursor=TEXT)}, ("after", "pageInfo.endCursor", False, 1)),
        ([given("starting_after")], {}, ("starting_after", "rows.-1.id", False, 1)),
        ([given("from", schema=DAY), given("after", schema=DAY)], {"next": TEXT}, None),
    ],
)
def test_paging_is_read_from_the_parameters_and_the_answer(proposed, parameters, beside, pages):
    paths = {"/doctors": read("list", record(rows=many(ref("Doctor")), **beside), *parameters)}
    found = proposed(paths).tools["shop.list"].pages
    assert (found and (found.param, found.next, found.counts_items, found.first)) == pages


@pytest.mark.parametrize(
    ("node", "title"),
    [
        (operation("renew_loan_loans__id__post", summary="Renew Loan"), "Renew loan"),
        (operation("make_hold_holds_post", summary="Make Hold", description="Hold a book. For a week."), "Hold a book"),
        (operation("op", description="<p>Modifies the <b>address</b>.</p>"), "Modify the address"),
        (operation("payFine"), "Pay fine"),
    ],
)
def test_titles_are_readable_and_ids_unchanged(proposed, node, title):
    assert proposed({"/x": {"post": node}}).tools[f"shop.{node['operationId']}"].title == title


def test_client_credentials_are_proposed_with_the_scopes_in_use(proposed, monkeypatch):
    monkeypatch.setenv("API_CLIENT_SECRET", "s")
    flow = {"tokenUrl": "connect", "scopes": {"visits": "", "admin": ""}}
    schemes = {"securitySchemes": {"o": {"type": "oauth2", "flows": {"clientCredentials": flow}}}}
    paths = clinic() | {"/connect": {"post": operation("connect")}}
    more = {"components": schemes, "security": [{"o": ["visits"]}], "servers": [{"url": "http://127.0.0.1:9/api"}]}
    catalog = proposed(paths, **more)
    oauth = catalog.services["shop"].auth.oauth2
    assert (oauth.token_url, oauth.scopes) == ("http://127.0.0.1:9/api/connect", ["visits"])
    assert (oauth.client_secret.get_secret_value(), "shop.connect" in catalog.tools) == ("s", False)


def test_a_specification_s_text_stays_text(proposed):
    node = operation(
        'a: "${HOME}" [*]\n#', summary="no ${HOME} # [x]", parameters=[given("yes", "header", required=True)]
    )
    (tool,) = proposed({"/x\ntools: []": {"get": node}}).tools.values()
    assert tool.title == "no ${HOME} # [x]"
