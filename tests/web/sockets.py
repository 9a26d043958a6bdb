import json

from websockets.sync.client import connect


def live(server, player, query="", **headers):
    url = f"ws://127.0.0.1:{server.port}/api/table/live{query}"
    return connect(url, additional_headers=(player.cookie if player else {}) | headers, proxy=None)


def hear(line, wanted):
    heard = []
    while not (heard and wanted(json.loads(heard[-1]))):
        heard.append(line.recv(10))
    return heard


def call(line, path, **body):
    """Send an action, and return its reply."""
    line.send(json.dumps({"id": 7, "path": path, "body": body}))
    return json.loads(hear(line, lambda message: message.get("id") == 7)[-1])
