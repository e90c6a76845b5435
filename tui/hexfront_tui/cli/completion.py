"""Completing commands and games' names with Tab.

A shell's script runs `hexfront` with _HEXFRONT_COMPLETE set, and click answers in lines of
`kind,word`. click's own scripts leave a space unquoted in bash and PowerShell, and stop at a
comma in fish.
"""

import click
from click.shell_completion import ZshComplete

_BASH = r"""
_hexfront() {
    local line word
    while IFS= read -r line; do
        word=${line#*,}
        if [[ ${line%%,*} == plain ]]; then
            if [[ ${COMP_WORDS[COMP_CWORD]} != [\"\']* ]]; then
                printf -v word %q "$word"
                word=${word//:/\\:}
            fi
            COMPREPLY+=("$word")
        fi
    done < <(
        env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD \
            _HEXFRONT_COMPLETE=bash_complete "$1"
    )
}
# With nothing offered, bash completes files. macOS's bash 3.2 has no compopt to ask for that.
complete -o default -F _hexfront hexfront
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

# With nothing offered, PowerShell completes files by itself.
_POWERSHELL = r"""
Register-ArgumentCompleter -Native -CommandName hexfront -ScriptBlock {
    param($start, $command, $cursor)
    $words = @($command.CommandElements | Where-Object { $_.Extent.StartOffset -lt $cursor })
    $env:COMP_WORDS = ($words | ForEach-Object {
        $word = if ($_.Value -is [string]) { $_.Value } else { $_.Extent.Text }
        "'" + $word.Replace("'", "'\''") + "'"
    }) -join ' '
    $env:COMP_CWORD = if ($start) { $words.Count - 1 } else { $words.Count }
    $env:_HEXFRONT_COMPLETE = 'bash_complete'
    $encoding = [Console]::OutputEncoding
    try {
        [Console]::OutputEncoding = [Text.UTF8Encoding]::new()
        $lines = hexfront
    } finally {
        [Console]::OutputEncoding = $encoding
        Remove-Item env:COMP_WORDS, env:COMP_CWORD, env:_HEXFRONT_COMPLETE
    }
    foreach ($line in $lines) {
        $kind, $word = $line -split ',', 2
        if ($kind -ne 'plain') { continue }
        $typed = $word
        if ($word -notmatch '^[a-z-][\w-]*$') {
            $escaped = [Management.Automation.Language.CodeGeneration]::
                EscapeSingleQuotedStringContent($word)
            $typed = "'$escaped'"
        }
        [Management.Automation.CompletionResult]::new($typed, $word, 'ParameterValue', $word)
    }
}
"""
_SCRIPTS = {"bash": _BASH, "fish": _FISH, "powershell": _POWERSHELL}


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script with which Tab completes commands and games.

    \b
    bash: hexfront completion bash >> ~/.bashrc
    zsh:  hexfront completion zsh >> ~/.zshrc
    fish: mkdir -p ~/.config/fish/conf.d
          hexfront completion fish > ~/.config/fish/conf.d/hexfront.fish
    PowerShell: hexfront completion powershell | Add-Content $PROFILE
    """
    if shell == "zsh":
        zsh = ZshComplete(context.find_root().command, {}, "hexfront", "_HEXFRONT_COMPLETE")
        # A new Mac's zsh has not started its completion system.
        click.echo("\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }")
        click.echo(zsh.source())
    else:
        click.echo(_SCRIPTS[shell])
