# shellcheck shell=bash
# Set-up steps that the scripts in this folder share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/build/venv
preset=${WINNOW_BUILD:-release}

say() { printf '==> %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 1
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]; }

# NodeSource's nodejs, for one, stands in for npm and cannot be installed beside it.
is_provided() { [[ $(dpkg-query -W -f '${db:Status-Status}, ${Provides},\n' | grep '^installed') == *", $1,"* ]]; }

# is_satisfied 'A|B'
is_satisfied() {
  local name
  for name in ${1//|/ }; do
    if is_installed "$name" || is_provided "$name"; then return 0; fi
  done
  return 1
}

# install_packages GROUP...: installs what is missing from those groups of packages.txt.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian. Install the equivalents of tools/packages.txt yourself."
    return
  fi
  local package group missing=()
  while read -r package group; do
    [[ -n $package && $package != '#'* && " $* " == *" ${group:-build} "* ]] || continue
    is_satisfied "$package" || missing+=("$package")
  done <"$root/tools/packages.txt"
  ((${#missing[@]})) || return 0

  say "Installing with apt: ${missing[*]}"
  if ((EUID == 0)); then
    "$root/tools/install-packages" "${missing[@]}"
  elif command -v sudo >/dev/null; then
    sudo --preserve-env=http_proxy,https_proxy,no_proxy "$root/tools/install-packages" "${missing[@]}"
  else
    die "That needs root or sudo. As root, run: $root/tools/install-packages ${missing[*]@Q}"
  fi
}

install_python_packages() {
  cmp -s "$root/tools/requirements.txt" "$venv/requirements.txt" && return
  say "Installing into build/venv: $(xargs <"$root/tools/requirements.txt")"
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/tools/requirements.txt" >&2
  cp "$root/tools/requirements.txt" "$venv/requirements.txt"
}

configure() {
  local tests=ON
  if command -v dpkg-query >/dev/null && ! is_installed catch2; then tests=OFF; fi
  (cd "$root" && cmake --preset "$preset" -DWINNOW_TESTS=$tests --log-level=WARNING >/dev/null)
}

# build TARGET: one compiler a core, as far as memory allows 1.5 GB for each.
build() {
  local jobs cores
  cores=$(nproc)
  jobs=$(awk '/^MemAvailable/ { print int($2 / 1500000) }' /proc/meminfo)
  jobs=$((jobs < 1 ? 1 : jobs > cores ? cores : jobs))
  say "Building $1. The first time takes some minutes."
  configure
  ninja -C "$root/build/$preset" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}" "$1" >&2
}
