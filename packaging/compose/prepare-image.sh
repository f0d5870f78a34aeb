#!/bin/sh
# Makes the service account and the mount points. A new volume takes its mount point's owner.
set -eu

# The number is fixed, since files in volumes outlive the image.
groupadd --system --gid 770 cterm
useradd --system --uid 770 --gid cterm --home-dir /nonexistent --shell /usr/sbin/nologin cterm
install -d -o cterm -g cterm -m 700 /var/lib/cterm-secrets /var/lib/cterm-database /run/cterm-workers
ln -s /opt/cterm/cterm /usr/local/bin/cterm
