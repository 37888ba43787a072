"""Asks every question through a client from openapi-python-client, as docs/clients.md says to: client.py URL"""

import sys

from fractald_client import Client, models
from fractald_client.api.cantor import (
    get_cantor_census,
    get_cantor_complexity,
    get_cantor_count,
    get_cantor_find,
    post_cantor_count,
    post_cantor_series,
)
from fractald_client.api.carpet import get_carpet_region, post_carpet_density
from fractald_client.api.fractal import (
    get_fractal_extent,
    post_fractal_count,
    post_fractal_curve,
    post_fractal_region,
    post_fractal_series,
    post_fractal_visits,
)
from fractald_client.api.solid import get_solid_find, post_solid_count, post_solid_region

sys.set_int_max_str_digits(0)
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
complexity = get_cantor_complexity.sync(client=client, time=1, size=2)
assert isinstance(complexity, models.Complexity) and complexity.distinct == ["2", "4"]
# This one goes as a form.
series = post_cantor_series.sync(client=client, body=models.PostCantorSeriesDataBody(time=2, pattern="."))
assert isinstance(series, models.Series) and series.formula == "9^n - 4^n"

far = post_cantor_count.sync(client=client, body=models.PostCantorCountJsonBody(time="1e18", pattern="X", mod="1e9+7"))
assert isinstance(far, models.Count) and far.count == "80065005"
far = get_cantor_count.sync(client=client, time="1e18", pattern="X", mod=10**9 + 7)
assert isinstance(far, models.Count) and far.count == "80065005"
large = models.PostFractalCountJsonBody(depth=1000, mask="X" * 100_000, pattern="X")
count = post_fractal_count.sync(client=client, body=large)
assert isinstance(count, models.Count) and int(count.count) == 10**5000
steps = models.PostFractalRegionJsonBody(depth=2, masks=["X.X", ["XX", "X."]])
region = post_fractal_region.sync(client=client, body=steps)
assert isinstance(region, models.Region) and region.rows == ["XX..XX", "X...X."]
word = models.PostFractalSeriesJsonBody(preset=models.PostFractalSeriesJsonBodyPreset.FIBONACCI, pattern="1")
series = post_fractal_series.sync(client=client, body=word)
assert isinstance(series, models.Series) and series.frequency is None and series.growth == 1.61803398875

koch = models.PostFractalCurveJsonBody(depth=1, rule="F:F+F--F+F", start="F", angle=60.0, skip=2)
curve = post_fractal_curve.sync(client=client, body=koch)
assert isinstance(curve, models.Curve) and curve.end.x == "3" and curve.points[0].y == "0.866025404"
hilbert = models.PostFractalVisitsJsonBodyPreset.HILBERT_CURVE
visits = post_fractal_visits.sync(
    client=client, body=models.PostFractalVisitsJsonBody(depth=3, preset=hilbert, x=5, y="0")
)
assert isinstance(visits, models.Visits) and visits.numbers == ["59"]
extent = get_fractal_extent.sync(client=client, depth=2, rule="F:FF", start="F", angle="90")
assert isinstance(extent, models.Extent) and extent.x2 == "4"
weights = models.PostCantorCountJsonBodyWeightsType0.from_dict({"X": 1, ".": -1})
count = post_cantor_count.sync(client=client, body=models.PostCantorCountJsonBody(time=1, weights=weights))
assert isinstance(count, models.Count) and count.count == "-1"

solid = post_solid_region.sync(client=client, body=models.PostSolidRegionJsonBody(depth=1, mask=[["X."], ["XX"]]))
assert isinstance(solid, models.SolidRegion) and solid.layers == [["X."], ["XX"]]
sponge = models.PostSolidCountJsonBody(depth=6, preset=models.PostSolidCountJsonBodyPreset.MENGER_SPONGE, pattern="XX")
count = post_solid_count.sync(client=client, body=sponge)
assert isinstance(count, models.Count) and count.count == "42491904"
found = get_solid_find.sync(client=client, depth=1, mask="X.//XX", pattern="XX")
assert isinstance(found, models.SolidFind) and found.matches[0].layer == "1"

# These classes and defaults would be lost if the spec shared their schemas by reference.
rule = models.PostFractalRegionJsonBodyRuleType0.from_dict({"0": "01", "1": "10"})
region = post_fractal_region.sync(client=client, body=models.PostFractalRegionJsonBody(depth=2, rule=rule, start="0"))
assert isinstance(region, models.Region) and region.rows == ["0110"]
region = get_carpet_region.sync(client=client, s=0, format_=models.GetCarpetRegionFormat.JSON)
assert isinstance(region, models.Region) and region.rows == ["0"]
assert models.PostCarpetRegionJsonBody().n == 3

refused = get_carpet_region.sync(client=client, s=3, r2="27")
assert isinstance(refused, models.Problem) and refused.field == "r2"

for name, mark in [("text", b"000\n010\n000\n"), ("png", b"PNG"), ("svg", b"<svg"), ("npy", b"NUMPY")]:
    answer = client.get_httpx_client().post("/carpet/region", json={"s": 1, "format": name})
    assert mark in answer.raise_for_status().content, name
