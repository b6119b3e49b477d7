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
    echo "This build is CPU-only. For the GPU, install its driver and CUDA 12 or 13, and remove $build." >&2
}

# The Python tools that Debian lacks. The environment sees Debian's modules too.
install_python_tools() {
  cmp -s "$root/build-aux/requirements.txt" "$root/.venv/requirements.txt" && return
  /usr/bin/python3 -m venv --system-site-packages "$root/.venv"
  "$root/.venv/bin/pip" install --quiet -r "$root/build-aux/requirements.txt"
  cp "$root/build-aux/requirements.txt" "$root/.venv"
}

# Installs conda-forge's CUDA 12 compiler, and prints the folder to put on PATH. Its programs run on
# drivers from 525, where CUDA 13's need 580. Needs micromamba.
install_cuda_12() {
  local prefix=$build/cuda-12 name packages=()

  if [[ ! -f $prefix/targets/x86_64-linux/include/cublasLt.h ]]; then
    for name in cuda-{nvcc-tools,nvcc-dev_linux-64,nvvm-impl,cudart-static,cudart-dev}; do
      packages+=("$name=12.4")
    done
    micromamba create -q -y -p "$prefix" -c conda-forge "${packages[@]}" >&2 &&
      # Only the headers: cuBLAS is loaded at run time.
      micromamba install -q -y -p "$prefix" -c conda-forge --no-deps libcublas-dev=12.4 >&2 || return
  fi
  echo "$prefix/bin"
}
