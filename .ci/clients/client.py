"""Asks every question through a client from openapi-python-client, as docs/clients.md says to: client.py URL"""

import sys

from fractald_client import Client, models
from fractald_client.api.cantor import get_cantor_census, get_cantor_find, post_cantor_count, post_cantor_series
from fractald_client.api.carpet import get_carpet_region, post_carpet_density
from fractald_client.api.fractal import post_fractal_region

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)

region = post_fractal_region.sync(client=client, body=models.PostFractalRegionJsonBody(depth=1, mask=["X.", "XX"]))
assert isinstance(region, models.Region) and region.rows == ["X.", "XX"]
count = post_cantor_count.sync(client=client, body=models.PostCantorCountJsonBody(time=2, pattern=["X...X"]))
assert isinstance(count, models.Count) and count.count == "4"
find = get_cantor_find.sync(client=client, depth=2, pattern="X...X")
assert isinstance(find, models.Find) and find.matches[0].col == "2"
density = post_carpet_density.sync(client=client, body=models.PostCarpetDensityJsonBody(depth=3, width=3))
assert isinstance(density, models.Density) and density.counts[1] == ["64", "0", "64"]
census = get_cantor_census.sync(client=client, time=2, height=1, width=2)
assert isinstance(census, models.Census) and census.distinct == "3"
# This one goes as a form.
series = post_cantor_series.sync(client=client, body=models.PostCantorSeriesDataBody(time=2, pattern="."))
assert isinstance(series, models.Series) and series.formula == "9^n - 4^n"

refused = get_carpet_region.sync(client=client, s=3, r2="27")
assert isinstance(refused, models.Problem) and refused.field == "r2"

for name, mark in [("text", b"000\n010\n000\n"), ("png", b"PNG"), ("svg", b"<svg"), ("npy", b"NUMPY")]:
    answer = client.get_httpx_client().post("/carpet/region", json={"s": 1, "format": name})
    assert mark in answer.raise_for_status().content, name
