#!/bin/bash
# Installs the Debian packages that are missing for the given purposes: build, run, test, image.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

missing=()

need_package() {
    for package; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
}

# A program counts wherever it came from: Debian's npm, for one, would remove another Node.js.
need_program() {
    if ! command -v "$1" >/dev/null; then missing+=("${2:-$1}"); fi
}

need_for_build() {
    need_package make gcc libc6-dev meson ninja-build ca-certificates libglib2.0-dev libjansson-dev \
        libhiredis-dev uuid-dev libpq-dev libsodium-dev libfcgi-dev
    need_program pkg-config pkgconf
    need_program node nodejs
    need_program npm
}

need_for_run() {
    need_program nginx
    need_program redis-server
    need_program git
    if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then missing+=(postgresql); fi
}

need_for_test() {
    need_program clang-format
    need_program clang-tidy
    need_program shellcheck
    need_program chromium
    need_program docker-compose
    need_program ip iproute2
    need_program tmux
    need_program ps procps
    need_program curl
    need_package fonts-dejavu-core libfcgi-bin
}

# What the programs load, in an image that has none of the packages for building.
need_for_image() {
    need_package ca-certificates curl libglib2.0-0 libjansson4 libhiredis0.14 libuuid1 libpq5 \
        libsodium23 libfcgi-bin
}

is_missing() {
    [[ " ${missing[*]} " == *" $1 "* ]]
}

apt_install() {
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

# cterm runs private copies of these servers. Debian's packages would also start system-wide ones,
# nginx on port 80 of every address.
install_without_services() {
    local policy=/usr/sbin/policy-rc.d
    if [[ ! -e $policy ]]; then
        trap 'rm -f /usr/sbin/policy-rc.d' EXIT
        printf '#!/bin/sh\nexit 101\n' >"$policy"
        chmod 755 "$policy"
    fi
    apt-get update
    if is_missing postgresql; then
        apt_install postgresql-common
        mkdir -p /etc/postgresql-common/createcluster.d
        local setting=/etc/postgresql-common/createcluster.d/cterm.conf
        echo 'create_main_cluster = false' >"$setting"
        apt_install postgresql
        rm "$setting"
    fi
    apt_install "${missing[@]}"
    for service in nginx redis-server; do
        if is_missing "$service"; then update-rc.d "$service" disable; fi
    done
}

if [[ ${1-} == --as-root ]]; then
    missing=("${@:2}")
    install_without_services
    exit
fi

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. docs/running.md lists what to install by hand." >&2
    exit 0
fi
for purpose; do "need_for_$purpose"; done
if ((${#missing[@]} == 0)); then exit 0; fi

echo "Installing these Debian packages: ${missing[*]}"
if ((EUID == 0)); then
    install_without_services
elif command -v sudo >/dev/null; then
    sudo "$0" --as-root "${missing[@]}"
else
    echo "That needs root, and there is no sudo. As root, run: $(realpath "$0") $*" >&2
    exit 1
fi
