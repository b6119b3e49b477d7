# shellcheck shell=bash
# Shared by the scripts in this folder and by .ci/run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SEEDCUT_BUILD_DIR:-$root/build}

# Installs the Debian packages of the named groups in packages.txt that are missing.
install_packages() {
  local package missing=() as_root=()

  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so install the libraries in build-aux/packages.txt yourself." >&2
    return
  fi
  while read -r package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done < <(awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
    "$root/build-aux/packages.txt")
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
}

# Arguments go to `meson setup`.
configure() {
  if [[ ! -f $build/build.ninja ]]; then
    meson setup "$build" "$root" "$@"
  elif (($# > 0)); then
    meson setup --reconfigure "$build" "$root" "$@" >/dev/null
  fi
  grep -q 'define SC_HAVE_CUDA' "$build/config.h" ||
    echo "This build is CPU-only. For the GPU, install CUDA 13 and remove $build." >&2
}
