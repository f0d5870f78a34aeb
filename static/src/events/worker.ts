import { Hub } from "./hub";

const hub = new Hub();

self.addEventListener("connect", (event) => {
  for (const port of (event as MessageEvent).ports) hub.accept(port);
});
