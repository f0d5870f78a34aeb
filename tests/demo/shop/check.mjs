import assert from "node:assert/strict";
import { add, total } from "./cart.mjs";

const teapot = add([], "teapot", 30);
const orders = [
  ["1 teapot", teapot, 30],
  ["3 mugs", add([], "mug", 12, 3), 36],
  ["both", add(teapot, "mug", 12, 3), 66],
];

for (const [name, items, expected] of orders) {
  assert.equal(total(items), expected, name);
  console.log(`ok  ${name}: $${expected}`);
}
