import json

import httpx2
import pytest
from playwright.sync_api import expect


@pytest.fixture
def stranger(url):
    with httpx2.Client(base_url=url) as client:
        yield client


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def test_the_commands_link_signs_in_and_leaves_no_secret_behind(page, edward, url, mind, token, diary):
    link = json.loads(edward("viz", "--no-open", "--json").stdout)["url"]
    assert token not in link
    page.goto(link)
    expect(page.get_by_text("5 lines in 4 Moments")).to_be_visible()
    assert page.url == f"{url}/?mind={mind}"
    page.reload()
    expect(page.get_by_text("5 lines in 4 Moments")).to_be_visible()
    kept = page.context.storage_state()
    assert kept["cookies"] == []
    assert token not in json.dumps(kept)


def test_signing_out_ends_the_pages_token_and_a_token_signs_in_again(visit, stranger, token, refusals):
    refusals.append(401)
    page = visit()
    stand_in = page.evaluate("localStorage['edward.token']")
    with page.expect_response("**/explorer/sign-out"):
        page.get_by_role("button", name="Sign out").click()
    page.get_by_text("Use a token instead").click()
    assert stranger.get("/status", headers=bearing(stand_in)).status_code == 401
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("The token is not valid.")
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()


def test_a_code_used_twice_signs_both_takers_out(call, stranger):
    code = call("POST /explorer/code")["code"]
    first = stranger.post("/explorer/sign-in", json={"code": code}).json()["token"]
    assert stranger.get("/status", headers=bearing(first)).status_code == 200
    assert stranger.post("/explorer/sign-in", json={"code": code}).status_code == 401
    assert stranger.get("/status", headers=bearing(first)).status_code == 401


def test_a_code_expires_and_is_no_token(call, stranger, clock):
    offer = call("POST /explorer/code")
    assert stranger.get("/status", headers=bearing(offer["code"])).status_code == 401
    clock.advance(offer["seconds"])
    assert "expired" in stranger.post("/explorer/sign-in", json={"code": offer["code"]}).json()["error"]


def test_a_reader_of_one_mind_is_offered_nothing_else(visit, go, http, stranger, mind, diary):
    made = http.post("/tokens", json={"name": mind, "minds": [mind], "actions": ["read"]}).json()
    page = visit(token=made["token"])
    expect(page.get_by_label("Mind").locator("option")).to_have_text([mind])
    expect(page.get_by_role("button", name="Remember")).to_have_count(0)
    go("Search")
    page.get_by_label("Search or ask").fill("When did my dog die?")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("My dog died")
    expect(page.get_by_role("button", name="Forget line")).to_have_count(0)

    stand_in = bearing(page.evaluate("localStorage['edward.token']"))
    page.close()
    assert stranger.post("/forget", json={"mind": mind, "ids": diary}, headers=stand_in).status_code == 403
    for path in ("/graph", "/overview", "/events", "/answers"):
        assert stranger.get(path, params={"mind": "another"}, headers=stand_in).status_code == 403
    http.post("/tokens/revoke", json={"name": mind}).raise_for_status()
    assert stranger.get("/graph", params={"mind": mind}, headers=stand_in).status_code == 401


def signed_in(call, stranger):
    code = call("POST /explorer/code")["code"]
    headers = {"User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"}
    return stranger.post("/explorer/sign-in", json={"code": code}, headers=headers).json()["token"]


def test_a_sign_in_is_stored_hashed_listed_and_revoked(call, stranger, edward, driver, http):
    kept, revoked = signed_in(call, stranger), signed_in(call, stranger)
    assert revoked not in str(driver.execute_query("MATCH (t:Token) RETURN t {.*}").records)
    assert stranger.get("/status", headers=bearing(revoked)).status_code == 200
    latest = http.get("/sign-ins").json()["sign_ins"][0]
    assert (latest["token"], latest["browser"]) == ("owner", "Firefox on Linux")
    assert latest["id"] in edward("sign-ins").stdout
    assert latest["id"] not in http.get("/tokens").text
    edward("sign-ins", "revoke", latest["id"])
    assert [stranger.get("/status", headers=bearing(one)).status_code for one in (kept, revoked)] == [
        200,
        401,
    ]


def test_a_sign_in_lapses_after_thirty_days_unused(call, stranger, clock):
    used, unused = signed_in(call, stranger), signed_in(call, stranger)
    clock.advance(days=29)
    assert stranger.get("/explorer/access", headers=bearing(used)).status_code == 200
    clock.advance(days=2)
    statuses = [stranger.get("/explorer/access", headers=bearing(one)).status_code for one in (used, unused)]
    assert statuses == [200, 401]
    stranger.post("/explorer/sign-out", json={}, headers=bearing(used)).raise_for_status()


def test_a_new_owners_token_ends_the_sign_ins(call, stranger, brain, token):
    secret = signed_in(call, stranger)
    assert brain.sign_ins.grant(secret, token.encode())
    assert not brain.sign_ins.grant(secret, b"another token")


def test_a_revoked_tokens_sign_ins_and_codes_do_not_pass_to_a_new_token_of_its_name(http, stranger, mind):
    wanted = {"name": mind, "minds": [mind], "actions": ["read"]}
    guest = bearing(http.post("/tokens", json=wanted).json()["token"])
    used, unused = (stranger.post("/explorer/code", json={}, headers=guest).json() for _ in range(2))
    secret = stranger.post("/explorer/sign-in", json={"code": used["code"]}).json()["token"]
    http.post("/tokens/revoke", json={"name": mind}).raise_for_status()
    http.post("/tokens", json=wanted).raise_for_status()
    assert stranger.get("/explorer/access", headers=bearing(secret)).status_code == 401
    assert stranger.post("/explorer/sign-in", json={"code": unused["code"]}).status_code == 401


def test_a_token_for_one_mind_signs_in_at_the_bare_address(page, url, http, mind, diary):
    made = http.post("/tokens", json={"name": mind, "minds": [mind], "actions": ["read"]}).json()
    page.goto(url)
    page.get_by_text("Use a token instead").click()
    page.get_by_label("Token").fill(made["token"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("5 lines in 4 Moments")).to_be_visible()


def test_only_the_pages_own_files_need_no_token(stranger):
    page = stranger.get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert stranger.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    script = page.text.partition('<script type="module" src="')[2].partition('"')[0]
    assert "immutable" in stranger.get(script).headers["Cache-Control"]
    assert (
        page.headers["Cache-Control"] == stranger.get("/web/main.js").headers["Cache-Control"] == "no-cache"
    )
    assert stranger.get("/web/..%2Ffiles.py").status_code == 404
    assert {stranger.get(path).status_code for path in ("/graph", "/events", "/explorer/access")} == {401}
