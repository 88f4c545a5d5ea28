# shellcheck shell=bash
# A throw-away minimal Debian for the trials in this folder. Source it, as root.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

# make_system SUITE: debootstraps it into $system, which goes when the script ends.
make_system() {
  ((EUID == 0)) || die "debootstrap and chroot need root."
  install_packages trial
  system=$(mktemp -d -t winnow-debian.XXXXXX)
  trap 'rm -rf --one-file-system "$system"' EXIT
  chmod 755 "$system"
  say "Making a minimal Debian $1 in $system"
  debootstrap --variant=minbase "$1" "$system" "${DEBIAN_MIRROR:-http://deb.debian.org/debian}" >/dev/null
  echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/trial"
  echo 'APT::Install-Recommends false;' >"$system/etc/apt/apt.conf.d/trial"
  # It reaches the registries as this machine does.
  local file
  for file in /etc/hosts /etc/pip.conf /usr/local/share/ca-certificates; do
    if [[ -e $file ]]; then cp -r --parents "$file" "$system"; fi
  done
}

# inside COMMAND...: runs it as root there. The mounts are private, and end with the command.
inside() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount --pid --fork --kill-child bash -ec '
    mount --bind "$0" "$0"
    mount -t proc proc "$0/proc"
    mount -t tmpfs tmpfs "$0/dev/shm"
    exec chroot "$0" "$@"' "$system" \
    env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
    NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "$@"
}
