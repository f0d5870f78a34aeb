import * as fs from "node:fs";
import { join } from "node:path";
import { interleave, measure, playInCterm, row } from "../bench";
import { colouredLog } from "../output";
import { SHELL, tmux } from "../peers";

const MEGABYTES = 50;
const ROUNDS = 3;

function playLocally(kit, scene, file, command) {
  return measure(join(kit, "bench-terminal"), [scene, file, "pty", ...command]);
}

/** A server of its own, which ends with its client. */
function tmuxCommand(kit, round) {
  const options = ["-f", "/dev/null", "-S", join(kit, `tmux-${round}`)];
  return [tmux.path, ...options, "new-session", ...SHELL, ";", "set", "destroy-unattached", "on"];
}

row("a flood", async ({ user, kit, report }) => {
  const log = join(kit, "log");
  fs.writeFileSync(log, colouredLog(MEGABYTES * 1e6, "\n"));

  const cat = await interleave(
    {
      cterm: () => playInCterm(kit, user, "cat", log),
      tmux: tmux.path && ((round) => playLocally(kit, "cat", log, tmuxCommand(kit, round))),
      bare: () => playLocally(kit, "cat", log, SHELL),
    },
    ROUNDS,
  );
  const speed = (ms) => (MEGABYTES * 1000) / ms;
  const own = { work: `\`cat\` of a ${MEGABYTES} MB log`, value: speed(cat.cterm), unit: "MB/s" };
  await report({ ...own, peer: { ...tmux, value: speed(cat.tmux) }, target: { ratioMin: 4 } });
  await report({ ...own, peer: { name: "bare PTY", value: speed(cat.bare) } });

  const interrupt = await interleave(
    {
      cterm: () => playInCterm(kit, user, "interrupt", log),
      bare: () => playLocally(kit, "interrupt", log, SHELL),
    },
    ROUNDS,
  );
  await report({
    work: "Ctrl-C in a flood, reading 1 MB/s",
    value: interrupt.cterm,
    unit: "ms",
    peer: { name: "bare PTY", value: interrupt.bare },
    target: { valueMax: 150 },
  });
});
