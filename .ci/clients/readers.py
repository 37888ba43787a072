"""Checks that YAML readers and a schema validator take the spec as the service means it: readers.py SPEC URL"""

import sys
from pathlib import Path

import httpx
import jsonschema_rs
from ruamel.yaml import YAML

service = httpx.Client(base_url=sys.argv[2])
spec = service.get("/openapi.json").json()

for version in ["1.1", "1.2"]:
    document = f"%YAML {version}\n---\n{Path(sys.argv[1]).read_text(encoding='utf-8')}"
    assert YAML(typ="safe", pure=True).load(document) == spec, f"YAML {version} reads something else"

for path, name in [("/carpet/region", "s"), ("/cantor/region", "time")]:
    content = spec["paths"][path]["post"]["requestBody"]["content"]
    for names in [["r1"], [name], ["depth"], [name, "depth"]]:
        body = {sent: "0" if sent == "r1" else 1 for sent in names}
        for answer in [service.post(path, json=body), service.post(path, data=body)]:
            schema = content[answer.request.headers["content-type"]]["schema"] | {"components": spec["components"]}
            assert jsonschema_rs.is_valid(schema, body) == answer.is_success, (path, body)

content = spec["paths"]["/fractal/region"]["post"]["requestBody"]["content"]
choices = {"preset": "vicsek", "mask": "X./XX", "rule": "X:XX"}
for names in [[], ["preset"], ["mask"], ["rule"], ["preset", "rule"], ["mask", "rule"]]:
    fields = {"depth": 1, "start": "X"} | {name: choices[name] for name in names}
    schema = content["application/json"]["schema"] | {"components": spec["components"]}
    assert jsonschema_rs.is_valid(schema, fields) == service.post("/fractal/region", json=fields).is_success, names

for path in ["/carpet/region", "/cantor/count"]:
    operation = spec["paths"][path]["post"]
    answer = service.post(path, content=operation["requestBody"]["content"]["text/plain"]["example"])
    schema = operation["responses"]["200"]["content"][answer.headers["content-type"]]["schema"]
    assert jsonschema_rs.is_valid(schema | {"components": spec["components"]}, answer.text), path
