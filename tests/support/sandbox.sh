#!/bin/bash
# Runs a command as root in private mount, pid and network namespaces, so that the accounts, files
# and processes it makes are gone when it ends. Only the checkout keeps what is written to it.
#
#   tests/support/sandbox.sh COMMAND [ARGUMENT...]
set -euo pipefail

script=$(realpath "$0")
checkout=$(realpath "$(dirname "$script")/../..")
reports=/tmp/sanitizer-reports

enter() {
    local node
    node=$(realpath "$(command -v node)")
    local settings=(
        PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
        HOME=/root LANG=C.UTF-8 CTERM_SANDBOX=1
        "CTERM_BUILD=$(realpath -m "${CTERM_BUILD:-$checkout/build}")"
    )
    for name in TERM CI CHROMIUM FORCE_COLOR DEBUG ${!CTERM_TEST_*} ${!PLAYWRIGHT_*}; do
        if [[ -v $name ]]; then settings+=("$name=${!name}"); fi
    done
    local sudo=()
    if ((EUID != 0)); then sudo=(sudo); fi
    exec "${sudo[@]}" env -i "${settings[@]}" \
        unshare --mount --pid --net --ipc --uts --fork --kill-child --mount-proc \
        "$script" --inside "$EUID:$(id -g)" "$node" "$@"
}

overlay() {
    local layer=/run/sandbox$1
    mkdir -p "$layer/upper" "$layer/work"
    mount -t overlay overlay -o "lowerdir=$1,upperdir=$layer/upper,workdir=$layer/work" "$1"
}

empty() {
    if [[ -d $1 ]]; then mount -t tmpfs -o "mode=$2" tmpfs "$1"; fi
}

# Mounts what a descriptor was opened on, even if its path has been covered since.
reveal() {
    mount --no-canonicalize --bind "/proc/self/fd/$1" "$2"
}

isolate_files() {
    local node=$1 checkout_fd node_fd
    exec {checkout_fd}<"$checkout" {node_fd}<"$node"

    empty /run 755
    for folder in /etc /var /usr/local/bin; do overlay "$folder"; done
    for folder in /tmp /var/tmp /dev/shm; do empty "$folder" 1777; done
    for folder in /home /var/lib/cterm /etc/profile.d /etc/claude-code; do empty "$folder" 755; done
    empty /root 700
    : >/etc/environment
    rm -f /etc/hosts
    echo "127.0.0.1 localhost $(hostname)" >/etc/hosts

    mkdir -p "$checkout"
    reveal "$checkout_fd" "$checkout"
    rm -f /usr/local/bin/node
    touch /usr/local/bin/node
    reveal "$node_fd" /usr/local/bin/node
    exec {checkout_fd}<&- {node_fd}<&-
    cd "$PWD"
}

# Every account finds the tests' own Claude Code, and no other.
provide_claude() {
    if [[ -e /usr/bin/claude || -L /usr/bin/claude ]]; then
        overlay /usr/bin
        rm /usr/bin/claude
    fi
    rm -f /usr/local/bin/claude
    local claude
    claude=$checkout/tests/node_modules/@anthropic-ai/claude-code-linux-$(node -p process.arch)/claude
    if [[ -x $claude ]]; then
        touch /usr/local/bin/claude
        mount --bind -o ro "$claude" /usr/local/bin/claude
    fi
}

# Hooks and bridges take their environment from a login shell, hence the profile.
collect_sanitizer_reports() {
    mkdir -m 1777 "$reports"
    export ASAN_OPTIONS=log_path=$reports/asan G_SLICE=always-malloc
    export UBSAN_OPTIONS=log_path=$reports/ubsan:print_stacktrace=1
    echo "export ASAN_OPTIONS=$ASAN_OPTIONS UBSAN_OPTIONS=$UBSAN_OPTIONS G_SLICE=$G_SLICE" \
        >/etc/profile.d/sanitizers.sh
}

# This shell is the namespace's init: it reaps orphans, and its exit ends every process.
run_inside() {
    local owner=$1 node=$2 status=0
    shift 2
    umask 022
    ip link set lo up
    isolate_files "$node"
    provide_claude
    collect_sanitizer_reports

    trap : INT
    "$@" || status=$?

    if compgen -G "$reports/*" >/dev/null; then
        echo "A sanitizer reported:" >&2
        cat "$reports"/* >&2
        status=1
    fi
    if [[ $owner != 0:* && -d $checkout/build ]]; then
        chown -R --no-dereference --from=0 "$owner" "$checkout/build"
    fi
    exit "$status"
}

if (($# == 0)); then
    echo "Usage: $0 COMMAND [ARGUMENT...]" >&2
    exit 2
elif [[ $1 == --inside && $$ == 1 ]]; then
    shift
    run_inside "$@"
else
    enter "$@"
fi
