// Asks every question through openapi-fetch, as docs/clients.md says to: node client.js URL

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./generated/fractald.js";

const baseUrl = process.argv[2];
const client = createClient<paths>({ baseUrl });

const region = await client.POST("/fractal/region", { body: { depth: 1, mask: ["X.", "XX"] } });
assert.deepEqual(region.data?.rows, ["X.", "XX"]);
const count = await client.POST("/cantor/count", { body: { time: 2, pattern: ["X...X"] } });
assert.equal(count.data?.count, "4");
const find = await client.GET("/cantor/find", { params: { query: { depth: 2, pattern: "X...X" } } });
assert.equal(find.data?.matches[0]?.col, "2");
const density = await client.POST("/carpet/density", { body: { depth: 3, width: 3 } });
assert.deepEqual(density.data?.counts[1], ["64", "0", "64"]);
const census = await client.GET("/cantor/census", { params: { query: { time: 2, height: 1, width: 2 } } });
assert.equal(census.data?.distinct, "3");
const complexity = await client.GET("/cantor/complexity", { params: { query: { time: 1, size: 2 } } });
assert.deepEqual(complexity.data?.distinct, ["2", "4"]);
const series = await client.POST("/cantor/series", { body: { time: 2, pattern: "." } });
assert.equal(series.data?.formula, "9^n - 4^n");

const far = await client.POST("/cantor/count", { body: { time: "1e18", pattern: "X", mod: "1e9+7" } });
assert.equal(far.data?.count, "80065005");
const query = { time: "1e18", pattern: "X", mod: 1_000_000_007 };
assert.equal((await client.GET("/cantor/count", { params: { query } })).data?.count, "80065005");
const steps = await client.POST("/fractal/region", { body: { depth: 2, masks: ["X.X", ["XX", "X."]] } });
assert.deepEqual(steps.data?.rows, ["XX..XX", "X...X."]);
const word = await client.POST("/fractal/series", { body: { preset: "fibonacci" as const, pattern: "1" } });
assert.equal(word.data?.frequency, null);

const koch = await client.POST("/fractal/curve", { body: { depth: 1, rule: "F:F+F--F+F", start: "F", angle: 60 } });
assert.equal(koch.data?.end.x, "3");

const solid = await client.POST("/solid/region", { body: { depth: 1, mask: [["X."], ["XX"]] } });
assert.deepEqual(solid.data?.layers, [["X."], ["XX"]]);
const sponge = await client.POST("/solid/count", { body: { depth: 6, preset: "menger-sponge" as const, pattern: "XX" } });
assert.equal(sponge.data?.count, "42491904");
const found = await client.GET("/solid/find", { params: { query: { depth: 1, mask: "X.//XX", pattern: "XX" } } });
assert.equal(found.data?.matches[0]?.layer, "1");

const refused = await client.POST("/carpet/region", { body: { s: 3, r2: 27 } });
assert.equal(refused.error?.field, "r2");
// @ts-expect-error The answers are typed, rather than `any`.
assert.equal(count.data?.rows, undefined);

const text = await client.POST("/carpet/region", { body: { s: 1, format: "text" as const }, parseAs: "text" });
assert.deepEqual(text.data?.split("\n"), ["000", "010", "000", ""]);
for (const [format, mark] of [["png", "PNG"], ["svg", "<svg"], ["npy", "NUMPY"]] as const) {
  const { data } = await client.POST("/carpet/region", { body: { s: 1, format }, parseAs: "arrayBuffer" });
  assert.ok(new TextDecoder().decode(data).includes(mark), format);
}
