import { join } from "node:path";
import { freePort } from "../../support/instance";
import { interleave, measure, playInCterm, row } from "../bench";
import { SHELL, startNginx, startServer, ttyd } from "../peers";

async function startTtyd(kit) {
  const port = await freePort();
  const options = ["--writable", "--debug", "1", "--interface", "127.0.0.1", "--port", `${port}`];
  const server = await startServer(port, ttyd.path, [...options, ...SHELL]);
  const nginx = await startNginx(
    kit,
    `location / {
      proxy_pass http://127.0.0.1:${port};
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection upgrade;
    }`,
  );
  return { port: nginx.port, stop: () => Promise.all([nginx.stop(), server.stop()]) };
}

row("keystroke echo", async ({ user, kit, report }) => {
  const peer = ttyd.path && (await startTtyd(kit));
  const ms = await interleave({
    cterm: () => playInCterm(kit, user, "echo"),
    ttyd: peer && (() => measure(join(kit, "bench-terminal"), ["echo", "", "ttyd", peer.port])),
  });
  await peer?.stop();
  await report({
    work: "Keystroke echo",
    value: ms.cterm,
    unit: "ms",
    peer: { ...ttyd, value: ms.ttyd },
    target: { ratioMax: 2.5 },
  });
});
