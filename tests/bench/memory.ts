import * as fs from "node:fs";

/** Proportional set size, in KiB, of the processes whose program's path matches. */
export function pssOf(program: RegExp) {
  let total = 0;
  for (const pid of fs.readdirSync("/proc").filter((entry) => /^\d+$/.test(entry))) {
    try {
      if (!program.test(fs.readlinkSync(`/proc/${pid}/exe`))) continue;
      total += Number(fs.readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/Pss: +(\d+)/)[1]);
    } catch (error) {
      // It has ended since the listing.
      if (!["ENOENT", "ESRCH"].includes(error.code)) throw error;
    }
  }
  return total;
}
