import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { access, interleave, row } from "../bench";
import { pssOf } from "../memory";
import { nchan, startNginx } from "../peers";

const PAUSE_MS = 30;
const NCHAN_LOCATIONS = `
  location = /sub { nchan_subscriber eventsource; nchan_channel_id a;
                    nchan_subscriber_first_message newest; }
  location = /pub { nchan_publisher; nchan_channel_id a; }`;

let lastMark = 0;

/** `body` makes the request that publishes an event with a mark in it. */
async function holdStreams(kit, args, body) {
  const stdio = ["pipe", "pipe", "inherit"];
  const client = spawn(join(kit, "bench-streams"), args.map(String), { stdio });
  const exit = once(client, "exit");
  const lines = createInterface({ input: client.stdout })[Symbol.asyncIterator]();
  const figure = async () => {
    const { done, value } = await lines.next();
    if (done) throw new Error("The client that holds the streams has failed");
    return Number(value);
  };
  await figure();
  return {
    async publish() {
      await sleep(PAUSE_MS);
      const mark = `mark-${++lastMark}-`;
      client.stdin.write(`${mark} ${JSON.stringify(body(mark))}\n`);
      return figure();
    },
    close: () => client.stdin.end() && exit,
  };
}

async function compare({ user, kit }, count, rounds) {
  const session = await user.startShell();
  await session.close();
  await session.status("ended");
  user.closeStreams();

  const workerKiB = () => pssOf(/cterm-worker$/);
  const before = workerKiB();
  const requests = ["GET /api/v1/events", `PATCH /api/v1${session.path}`];
  const own = await holdStreams(kit, [...access(user), count, ...requests], (name) => ({ name }));

  const nginx =
    nchan.path && (await startNginx(kit, NCHAN_LOCATIONS, `load_module ${nchan.path};`));
  const args = [nginx?.port, "Accept: text/event-stream\r\n", count, "GET /sub", "POST /pub"];
  const peer = nginx && (await holdStreams(kit, args, (name) => ({ ...session.row, name })));

  const ms = await interleave({ cterm: own.publish, nchan: peer?.publish }, rounds);
  const kibEach = (workerKiB() - before) / count;
  await Promise.all([own.close(), peer?.close()]);
  await nginx?.stop();
  return { figure: { value: ms.cterm, unit: "ms", peer: { ...nchan, value: ms.nchan } }, kibEach };
}

row("1,000 streams", async ({ user, kit, report }) => {
  const { figure } = await compare({ user, kit }, 1000, 41);
  await report({ work: "One event to 1,000 streams", ...figure, target: { ratioMax: 1.3 } });
});

row("10,000 streams", async ({ user, kit, report }) => {
  const { figure, kibEach } = await compare({ user, kit }, 10_000, 11);
  await report({ work: "One event to 10,000 streams", ...figure });
  await report({
    work: "Workers' memory for each of those streams",
    value: kibEach,
    unit: "KiB",
    target: { valueMax: 1 },
  });
});
