# Bash completion for passlens. Commands, flags and the flags' choices are read from --help.

_passlens() {
    local cur prev words cword split
    _init_completion -s || return

    # What follows -- is a program with its own arguments.
    local index
    for ((index = 1; index < cword; ++index)); do
        [[ ${words[index]} == -- ]] || continue
        ((cword > index + 1)) || mapfile -t COMPREPLY < <(compgen -c -- "$cur")
        _filedir
        return
    done

    local help commands command=''
    help=$("$1" --help 2>/dev/null)
    commands=$(sed -En '/^Subcommands:/I,/^$/s/^  ([a-z]+) .*/\1/p' <<<"$help")
    if ((cword > 1)) && grep -qxF -e "${words[1]}" <<<"$commands"; then
        command=${words[1]}
        help=$("$1" "$command" --help 2>/dev/null)
    fi
    # A long flag's description starts on the next line.
    help=$(sed -Ez 's/\n {8,}/  /g' <<<"$help")

    local choices=''
    if [[ $cur == -* ]]; then
        choices=$(grep -E '^ +-' <<<"$help" | sed -E 's/^ +(-., *)?(--[a-z-]+).*/\2/')
    elif [[ $prev =~ ^--[a-z-]+$ ]]; then
        choices=$(sed -En "s/^ +$prev .*(  |: )([a-z0-9-]+(, [a-z0-9-]+)+) *\$/\\2/p" <<<"$help" | tr -d ,)
    fi
    if [[ $choices ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
        return
    fi
    ((cword > 1)) || mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$cur")
    _filedir
}

complete -F _passlens passlens
