#!/bin/bash
# Runs the demo as a made-up account, in private mount and pid namespaces whose /home and /tmp are
# in memory. So it sees none of your own files there, and nothing is left when it ends. It shares
# the network, for your browser. Arguments go to `cterm up`.
set -euo pipefail
cd "$(dirname "$0")/../.."

if (($$ != 1)); then
    as_root=()
    if ((EUID != 0)); then as_root=(--map-root-user); fi
    exec unshare "${as_root[@]}" --mount --pid --ipc --fork --kill-child --mount-proc \
        tests/demo/demo.sh "$EUID" "$@"
fi
outer_uid=$1
shift

# An id that no real account has, since root's demo uses it on the real machine.
uid=61000
while getent passwd "$uid" >/dev/null; do uid=$((uid + 1)); done

claude=tests/node_modules/@anthropic-ai/claude-code-linux-$(node -p process.arch)/claude
build=$(realpath --relative-base . "${CTERM_BUILD:-build}")
exec {node_fd}<"$(command -v node)" {claude_fd}<"$claude"

# The checkout may be under one of these. It stays within reach as the working folder.
umask 022
for folder in /home /root; do mount -t tmpfs -o mode=755 tmpfs "$folder"; done
for folder in /tmp /dev/shm; do mount -t tmpfs tmpfs "$folder"; done

kit=/home/.kit
mkdir -p "$kit"/{bin,support} /home/demo
cp -R "$build"/{cterm,libexec,share} tests/demo "$kit"
cp tests/support/model.mjs "$kit/support"
touch "$kit"/bin/{node,claude}
chmod -R a+rX "$kit"
mount --no-canonicalize --bind "/proc/self/fd/$node_fd" "$kit/bin/node"
mount --no-canonicalize --bind "/proc/self/fd/$claude_fd" "$kit/bin/claude"
exec {node_fd}<&- {claude_fd}<&-

# A copy of what may be read of /etc, less what could point Claude Code at a real model.
cp -RP --preserve=mode /etc "$kit" 2>/dev/null || true
rm -rf "$kit"/etc/{profile.d,claude-code}
echo "demo:x:$uid:$uid::/home/demo:/bin/bash" >"$kit/etc/passwd"
echo "demo:x:$uid:" >"$kit/etc/group"
mount --bind "$kit/etc" /etc

if ((outer_uid == 0)); then
    chown "$uid:$uid" /home/demo
    as_demo=(setpriv --reuid "$uid" --regid "$uid" --clear-groups --no-new-privs)
else
    as_demo=(unshare --map-user "$uid" --map-group "$uid")
fi

# This shell stays as the namespace's init, whose exit ends every process.
cd /home/demo
trap exit INT TERM
"${as_demo[@]}" env -i HOME=/home/demo "PATH=$kit/bin:/usr/bin:/bin" \
    node "$kit/demo/demo.mjs" "$@" &
wait $!
