// The smallest MCP server over standard input and output. Its one tool looks up an order.
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { order: { type: "string" } } };
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "shop", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "find_order", description: "Finds one", inputSchema }] }),
  "tools/call": ({ arguments: { order } }) => ({
    content: [{ type: "text", text: JSON.stringify({ order, state: "shipped" }, null, 2) }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: METHODS[method]?.(params) ?? {} }));
}
