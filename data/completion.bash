# shellcheck shell=bash
# Completes seedcut and seedcut-cli from their own --help. Everything else is a file name.

_seedcut() {
  local word=$2 previous=$3 help words
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  help=$(LC_ALL=C.UTF-8 "$1" --help 2>/dev/null)

  if [[ $word == -* ]]; then
    words=$(grep -oE -- '^ +(-., )?--[a-z-]+' <<<"$help" | sed 's/.* //')
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    words=$(sed -nE "s/^ +$previous=([a-z0-9-]+(\|[a-z0-9-]+)+) .*/\1/p" <<<"$help" | tr '|' ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$word")
}

complete -o default -F _seedcut seedcut seedcut-cli
