import * as fs from "node:fs";
import { processesOf, runScript, startStubbornChildren } from "../support/terminal";
import { expect, test } from "../support/world";

test("nothing outlives Close", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  await startStubbornChildren(shell);

  await shell.close();

  await shell.status("ended");
  await expect.poll(() => processesOf(ada)).toEqual([]);
});

test("nothing outlives a shell that exits by itself", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  await startStubbornChildren(shell);

  await shell.type("exec true\r");

  await shell.status("ended");
  expect(processesOf(ada)).toEqual([]);
});

test("Close spares the user's other sessions and a detached tmux server", async ({ world }) => {
  const ada = await world.user();
  const [closed, other] = [await ada.startShell(), await ada.startShell()];
  await closed.type("tmux new-session -s kept 'echo inside; cat'\r");
  await closed.screenShows(/^inside$/m);

  await closed.close();
  await closed.status("ended");

  await other.type("tmux capture-pane -p -t kept | head -1; tmux kill-server\r");
  await other.screenShows(/^inside$/m);
});

test("a session starts clean, as its account, and cannot signal its reaper", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const { uid, gid } = fs.statSync(ada.home);
  const [{ pid }] = processesOf(ada);
  const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
  expect(status).toContain(`Uid:\t${uid}\t${uid}\t${uid}\t${uid}\n`);
  expect(status).toContain(`Gid:\t${gid}\t${gid}\t${gid}\t${gid}\n`);
  expect(status).toContain(`Groups:\t${gid} \n`);

  await runScript(
    shell,
    `echo descriptors $(ls /proc/self/fd)
     echo terminal $(stat -c '%u %a' $(tty)) $(stty -a | grep -o -- '-\\?iutf8')
     echo limits $(ulimit -n) $(umask)
     echo signals $(grep 'SigBlk\\|SigIgn' /proc/self/status)
     kill -0 ${status.match(/PPid:\t(\d+)/)[1]} 2>&1 | grep -o 'not permitted'`,
  );

  const screen = await shell.screenShows("not permitted");
  expect(screen.split("\n").slice(0, 4)).toEqual([
    "descriptors 0 1 2 3", // the last is the folder that ls reads
    `terminal ${uid} 600 iutf8`,
    "limits 1024 0022",
    "signals SigBlk: 0000000000000000 SigIgn: 0000000000000000",
  ]);
});
