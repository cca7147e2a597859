package dev.pintle.cli.help;

/** The completion scripts. Each asks the program that was typed, and reads the answer that {@link CompletionReply} writes. */
public enum CompletionScript {
    BASH("""
            # Completion for @NAMES@ in bash.
            _pintle() {
              local line=${COMP_LINE:0:COMP_POINT} answer offer
              local -a words offers=()
              # Bash's own words are also split at = and :
              IFS=$' \\t\\n' read -a words <<<"${line//[\\"\\']/}"
              [[ $line == *[[:space:]] ]] && words+=("")
              local typed=${words[${#words[@]}-1]}
              words=("${words[@]/#\\~\\//$HOME/}")
              COMPREPLY=()
              answer=$("${words[0]}" @REQUEST@ "${words[@]:1}" 2>/dev/null) || return 0
              local directive=${answer##*:} replaced=${typed##*[=:]}
              ((directive & 2)) && compopt -o nospace 2>/dev/null
              ((directive & 4)) && compopt +o default 2>/dev/null
              [[ $typed == -*=* ]] && typed=${typed#*=}
              while IFS= read -r offer; do
                [[ -n $offer && $offer == "$typed"* ]] && offers+=("${offer:${#typed}-${#replaced}}")
              done <<<"${answer%:*}"
              for offer in ${offers[@]+"${offers[@]}"}; do
                # 63 is a listing, the only time when nothing is put on the line.
                if [[ ${COMP_TYPE-} == 63 && ${#offers[@]} -gt 1 && $offer == *$'\\t'* ]]; then
                  COMPREPLY+=("${offer/$'\\t'/  (})")
                else
                  printf -v offer %q "${offer%%$'\\t'*}"
                  COMPREPLY+=("$offer")
                fi
              done
            }
            complete -o default -F _pintle @NAMES@
            """),
    FISH("""
            # Completion for @NAMES@ in fish.
            function __pintle_offers
                set -l words (string replace -r -- '^~/' $HOME/ (commandline -opc))
                set -l typed (commandline -ct)
                set -l answer (command $words[1] @REQUEST@ $words[2..-1] "$typed" 2>/dev/null); or return
                set -l directive (string sub -s 2 -- $answer[-1])
                set -e answer[-1]
                set -l flag (string match -r -- '^-[^=]*=' "$typed")
                for offer in $answer
                    printf '%s\\n' "$flag$offer"
                end
                if test -z "$answer"; and test (math "floor($directive / 4) % 2") = 0
                    __fish_complete_path "$typed"
                end
            end
            for name in @NAMES@
                complete -c $name -e
                complete -c $name -f -a '(__pintle_offers)'
            end
            """),
    POWERSHELL("""
            # Completion for @NAMES@ in PowerShell.
            Register-ArgumentCompleter -Native -CommandName ('@NAMES@' -split ' ') -ScriptBlock {
                param($typed, $command, $cursor)
                $start = $cursor - $typed.Length
                $words = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -le $start } |
                    ForEach-Object { $_.Extent.Text.Trim('"', "'") })
                # Older versions drop an empty argument.
                $dropsEmpty = $PSNativeCommandArgumentPassing -notin 'Standard', 'Windows'
                $last = if ($typed -eq '' -and $dropsEmpty) { '""' } else { $typed }
                $arguments = @($words | Select-Object -Skip 1) + $last
                $answer = @(& $words[0] @REQUEST@ @arguments 2>$null)
                if ($answer.Count -eq 0) { return }
                $flag = if ($typed -match '^-[^=]*=') { $Matches[0] } else { '' }
                $answer | Select-Object -SkipLast 1 | ForEach-Object {
                    $word, $meaning = $_ -split "`t", 2
                    if (-not $meaning) { $meaning = $word }
                    [System.Management.Automation.CompletionResult]::new("$flag$word", $word, 'ParameterValue', $meaning)
                }
                # With no result at all, PowerShell offers files.
                if ($answer.Count -eq 1 -and ([int]$answer[0].Substring(1) -band 4)) { '' }
            }
            """),
    ZSH("""
            #compdef @NAMES@
            _pintle() {
              local -a before answer offers options
              local offer
              before=("${(@Q)words[1,CURRENT-1]}")
              before=("${(@)before/#\\~\\//$HOME/}")
              answer=("${(@f)$("$before[1]" @REQUEST@ "${(@)before[2,-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
              [[ $answer[-1] == :<-> ]] || return 1
              local directive=${answer[-1]#:}
              for offer in "${(@)answer[1,-2]}"; do
                offer=${offer//:/\\\\:}
                offers+=("${offer/$'\\t'/:}")
              done
              compset -P 1 '-*='
              ((directive & 2)) && options=(-S '')
              _describe choices offers "${options[@]}" || { ((!(directive & 4))) && _files }
            }
            # From a folder in $fpath this file is the function's first call. Otherwise it has been sourced.
            if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
              _pintle "$@"
            else
              compdef _pintle @NAMES@
            fi
            """);

    private final String template;

    CompletionScript(String template) {
        this.template = template;
    }

    /** The script, which completes {@code pintle} and the name under which the program was called. */
    String script(String program, boolean describes) {
        String name = program.replaceFirst("(?s).*[/\\\\]", "");
        String names = name.matches("\\w[\\w.-]*") && !name.equals("pintle") ? name + " pintle" : "pintle";
        return template.replace("@NAMES@", names)
                .replace("@REQUEST@", describes ? Completer.REQUEST : Completer.PLAIN_REQUEST);
    }
}
