import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../support/random";
import { expect, interleave, row, times } from "../bench";

const WORDS = "cart order user price ship mail auth store view model test util page".split(" ");
const QUERIES = ["c", "cart", "shipmail4", "pkgsrcutl"];
const CHUNK = randomBytes(8_000_000);
const CHUNKS = 6;

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function makeRepository({ home, folder }) {
  const random = new Random(1);
  const word = () => random.pick(WORDS);
  for (let index = 0; index < 2500; index++) {
    const inner = `${folder}/packages/${word()}/src/${word()}${index}`;
    fs.mkdirSync(inner, { recursive: true });
    times(20, (at) => fs.writeFileSync(`${inner}/${word()}_${word()}${at}.ts`, ""));
  }
  const { uid, gid } = fs.statSync(home);
  execFileSync("sh", ["-ec", "git init -q; git add ."], {
    cwd: folder,
    uid,
    gid,
    env: { HOME: home },
  });
}

row("finding and uploading files", async ({ user, report }) => {
  makeRepository(user);
  const { path } = await user.startShell();
  const find = (q) =>
    time(async () => expect((await user.get(`${path}/paths?q=${q}`)).paths).toHaveLength(50));

  const ms = await interleave({
    // After a second, an empty search lists the folder anew.
    first: () => sleep(1100).then(() => find("")),
    async later() {
      const samples = [];
      for (const query of QUERIES) samples.push(await find(query));
      return samples;
    },
    async upload() {
      const upload = await user.post(`${path}/uploads`, { name: "data.bin" });
      const taken = await time(async () => {
        for (let at = 0; at < CHUNKS; at++) {
          const query = `offset=${at * CHUNK.length}&more=${at < CHUNKS - 1}`;
          await user.put(`/uploads/${upload.id}/content?${query}`, CHUNK);
        }
      });
      expect(fs.statSync(upload.path).size).toBe(CHUNKS * CHUNK.length);
      await user.delete(`/uploads/${upload.id}`);
      return taken;
    },
  });
  await report({ work: "`@` in 50,000 files, first list", value: ms.first, unit: "ms" });
  await report({ work: "`@` in 50,000 files, each further key", value: ms.later, unit: "ms" });
  await report({
    work: "Upload of 48 MB",
    value: (CHUNKS * CHUNK.length) / ms.upload / 1000,
    unit: "MB/s",
  });
});
