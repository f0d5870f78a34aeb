#!/bin/sh
# Records vim, less, htop and tmux at 100x30 into this folder. Each runs in namespaces of its own,
# with an empty environment, so that nothing of the machine shows but its load and memory.
set -eu
cd "$(dirname "$0")"

if [ "${1:-}" != inside ]; then
    exec unshare --map-root-user --net --uts --mount --pid --fork --mount-proc \
        env -i PATH="$PATH" sh ./record.sh inside
fi

hostname example
mount -t tmpfs none /mnt
export HOME=/mnt TMUX_TMPDIR=/mnt TERM=xterm-256color LANG=C.UTF-8 SHELL=/bin/sh

for n in $(seq 40); do
    printf '/* %d: 中文 and 😀, cafe\314\201 */\nint twice_%d(int value)\n{\n' "$n" "$n"
    printf '\treturn value * 2; /* %s*/\n}\n' "$(printf 'a long comment %.0s' $(seq $((n % 9))))"
done >/mnt/sample.c

# record NAME COMMAND KEYS...
record() {
    name=$1 command=$2
    shift 2
    for keys in "$@"; do
        sleep 0.5
        printf '%b' "$keys"
    done | script --quiet --command "cd; stty cols 100 rows 30; exec $command" /dev/null >"$name.pty"
}

record vim 'vim --clean sample.c' '' ':set number cursorline spell\r' '\006' '\005\005\031' \
    ':vsplit\r' '/value\r' 'Otyped 文字\033' 'Vjjj' 'd' ':set termguicolors\r:colo desert\r' ':qa!\r'
record less 'less sample.c' '' ' ' 'jjj' 'kk' '/comment\r' 'b' 'G' 'q'
record htop 'htop --delay 5' '' 't' '\033OB' '\033OQ' '\033OB' '\033[21~' 'q'
record tmux 'tmux -f /dev/null new-session sh' '' 'cat sample.c\r' '\002%' 'less sample.c\r' \
    '\002"' 'seq 50\r' '\002[' '\033[5~' 'q' '\002t' 'q' '\002z' 'tmux kill-server\r'
