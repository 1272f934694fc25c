/// The completion script for zsh, which works both from `$fpath` and when it is sourced.
enum ZshCompletions {
    static var script: String {
        """
        #compdef cal-tool

        _cal-tool() {
            local -a common=(\(list(Option.common.map(specification))))
            local -a default=(\(list(Command.show.options.map(specification))))
            local -a subcommands=(\(list(Command.all.map { "\($0.name):\($0.summary)" })))
            # Options after the command are the command's own to parse.
            local -i index=2
            while ((index < CURRENT)) && [[ $words[index] == -* ]]; do
                [[ $words[index] == (\(Shell.optionsWithValues.joined(separator: "|"))) ]] && ((index++))
                ((index++))
            done
            if ((index >= CURRENT)); then
                _arguments -S $common $default '1:command:{_describe command subcommands}'
                return
            fi
            shift $((index - 1)) words
            ((CURRENT -= index - 1))
            case $words[1] in
        \(Command.all.map(branch).joined(separator: "\n"))
            *) _arguments -S $common $default '*: :' ;;
            esac
        }

        if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _cal-tool "$@"; else compdef _cal-tool cal-tool; fi

        """
    }

    private static func branch(for command: Command) -> String {
        let operands = command.operands
        var specifications = command.options.map(specification)
        if !operands.kind.words.isEmpty {
            specifications.append("1" + value(operands.usage, operands.kind))
            if operands.count.upperBound > 1 { specifications.append("*" + value(operands.usage, .text)) }
        } else if operands.count.upperBound > 0 {
            specifications.append("*" + value(operands.usage, operands.kind))
        }
        return "    \(command.name)) _arguments -S $common \(specifications.map(quoted).joined(separator: " ")) ;;"
    }

    /// Any option may be given again, hence the star.
    private static func specification(of option: Option) -> String {
        let help = "[\(option.help.escaping("\\[]:"))]"
        return "*--" + option.name + (option.valueName.map { "=" + help + value($0, option.kind) } ?? help)
    }

    private static func value(_ name: String, _ kind: ValueKind) -> String {
        let label = ":\(name.escaping("\\:")):"
        if case .path = kind { return label + "_files" }
        return label + (kind.words.isEmpty ? " " : "(\(kind.words.joined(separator: " ")))")
    }

    private static func list(_ items: [String]) -> String {
        items.map { "\n        " + quoted($0) }.joined() + "\n    "
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}
