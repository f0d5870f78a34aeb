import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { freePort } from "../support/instance";
import { BUILD, expect, type Peer } from "./bench";

const FOLDERS = [
  join(BUILD, "peers/bin"),
  "/usr/lib/nginx/modules",
  ...process.env.PATH.split(":"),
];

/** `path` if the peer is installed, and otherwise `missing`, which says how to get it. */
function find(name: string, file: string, remedy: string): Peer & { path?: string } {
  const path = FOLDERS.map((folder) => join(folder, file)).find(fs.existsSync);
  return path ? { name, path } : { name, missing: `\`${remedy}\`` };
}

export const curl = find("curl", "curl", "apt install curl");
export const tmux = find("tmux", "tmux", "apt install tmux");
export const wrk = find("wrk", "wrk", "apt install wrk");
export const nchan = find("nchan", "ngx_nchan_module.so", "apt install libnginx-mod-nchan");
export const ttyd = find("ttyd", "ttyd", "micromamba create -p build/peers -c conda-forge ttyd");

/** A shell for peers, whose prompt is a user's. */
export const SHELL = ["env", "PS1=$ ", "sh"];

export async function startServer(port: number, program: string, args: string[]) {
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "inherit"] });
  await expect(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  }).toPass({ timeout: 20_000 });
  return { port, stop: () => child.kill() && once(child, "exit") };
}

/** An nginx with as many workers as cterm's. */
export async function startNginx(folder: string, locations: string, preamble = "") {
  const port = await freePort();
  const config = join(folder, "nginx.conf");
  fs.writeFileSync(
    config,
    `${preamble}
    daemon off;
    pid ${folder}/nginx.pid;
    worker_processes 2;
    worker_rlimit_nofile 16384;
    events { worker_connections 16384; }
    http {
      access_log off;
      server { listen 127.0.0.1:${port} backlog=4096; ${locations} }
    }`,
  );
  return startServer(port, "nginx", ["-e", "stderr", "-c", config]);
}
