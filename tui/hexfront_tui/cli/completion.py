"""Completing commands and games' names with Tab.

A shell's script runs `hexfront` with _HEXFRONT_COMPLETE set, and click answers in lines of
`kind,word`. click's own scripts leave a space unquoted in bash, and stop at a comma in fish.
"""

import click
from click.shell_completion import ZshComplete

_BASH = r"""
_hexfront() {
    local line word
    while IFS= read -r line; do
        word=${line#*,}
        case ${line%%,*} in
            dir) compopt -o dirnames ;;
            file) compopt -o default ;;
            plain)
                if [[ ${COMP_WORDS[COMP_CWORD]} != [\"\']* ]]; then
                    printf -v word %q "$word"
                    word=${word//:/\\:}
                fi
                COMPREPLY+=("$word")
                ;;
        esac
    done < <(
        env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD \
            _HEXFRONT_COMPLETE=bash_complete "$1"
    )
}
complete -F _hexfront hexfront
"""

_FISH = r"""
function __hexfront
    set -l asked COMP_WORDS=(commandline -cp) "COMP_CWORD=$(commandline -t)"
    for line in (env $asked _HEXFRONT_COMPLETE=fish_complete hexfront)
        set -l parts (string split --max 1 , -- $line)
        switch $parts[1]
            case dir
                __fish_complete_directories $parts[2]
            case file
                __fish_complete_path $parts[2]
            case plain
                printf '%s\n' $parts[2]
        end
    end
end
complete --no-files --command hexfront --arguments '(__hexfront)'
"""


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script with which Tab completes commands and games.

    \b
    bash: hexfront completion bash >> ~/.bashrc
    zsh:  hexfront completion zsh >> ~/.zshrc
    fish: hexfront completion fish > ~/.config/fish/conf.d/hexfront.fish
    """
    if shell == "zsh":
        zsh = ZshComplete(context.find_root().command, {}, "hexfront", "_HEXFRONT_COMPLETE")
        # A new Mac's zsh has not started its completion system.
        click.echo("\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }")
        click.echo(zsh.source())
    else:
        click.echo(_BASH if shell == "bash" else _FISH)
