def test_a_tournament_is_played_from_start_to_result_over_http(bot):
    host = bot("Ann")
    guest = bot("Bob", host.table)
    assert guest.post("/table/computers", json={}).status_code == 409
    assert len(host.ok("/table/computers")["table"]["computer_seats"]) == 5
    table = host.ok("/tournaments", computers=1, rules="live")["table"]
    assert (table["rules"], len(table["tournament"]["standings"])) == ("live", 3)
    for player in (host, guest):
        player.bet()
    for player in (host, guest):
        player.act("fold")
    assert guest.get(f"/tournaments/{table['tournament']['id']}").status_code == 404
    for player in (guest, host):
        player.post("/table/concede").raise_for_status()
    [summary] = host.get("/tournaments").json()
    result = host.get(f"/tournaments/{summary['id']}").json()
    assert (result["standings"][0]["name"], result["stacks"]["4"]) == ("Pelican", ["1000.00", "990.00"])
    assert host.get(f"/history/{result['rounds'][0]['round']}").json()["proof"]["unseeded"] == [5]
    scene = guest.post("/table/end-tournament").json()
    assert (scene["table"]["rules"], scene["you"]["balance"], host.get("/history").json()) == (
        "progressive",
        "1000.00",
        [],
    )


def test_a_link_can_be_used_in_the_middle_of_a_tournament_hand(bot):
    me, other = bot(), bot("Ann")
    me.ok("/tournaments", computers=1)
    me.bet()
    code = other.post("/me/link").json()["url"].rpartition("=")[2]
    assert me.ok("/session/link", code=code, replace=True)["name"] == "Ann"
