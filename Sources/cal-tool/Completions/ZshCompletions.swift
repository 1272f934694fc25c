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
        let specifications = command.options.map(specification) + specifications(of: command.operands)
        return "    \(command.name)) _arguments -S $common \(specifications.map(quoted).joined(separator: " ")) ;;"
    }

    /// `1` stands for the first operand, and `*` for all that are left.
    private static func specifications(of operands: Command.Operands) -> [String] {
        let mostOperands = operands.count.upperBound
        guard mostOperands > 0 else { return [] }
        guard !operands.kind.words.isEmpty else { return ["*" + value(operands.usage, operands.kind)] }

        var specifications = ["1" + value(operands.usage, operands.kind)]
        if mostOperands > 1 {
            specifications.append("*" + value(operands.usage, .text))
        }
        return specifications
    }

    /// Any option may be given again, hence the star.
    private static func specification(of option: Option) -> String {
        let help = "[\(option.help.escaping("\\[]:"))]"
        guard let valueName = option.valueName else { return "*\(option.flag)\(help)" }
        return "*\(option.flag)=\(help)\(value(valueName, option.kind))"
    }

    private static func value(_ name: String, _ kind: ValueKind) -> String {
        let label = ":\(name.escaping("\\:")):"
        if kind == .path {
            return label + "_files"
        }
        guard !kind.words.isEmpty else { return label + " " }
        return label + "(\(kind.words.joined(separator: " ")))"
    }

    private static func list(_ items: [String]) -> String {
        items.map { "\n        " + quoted($0) }.joined() + "\n    "
    }

    /// Nothing can be escaped between single quotes, so a quote in the text stands outside them.
    private static func quoted(_ text: String) -> String {
        let pieces = text.split(separator: "'" as Character, omittingEmptySubsequences: false)
        return "'" + pieces.joined(separator: "'\\''") + "'"
    }
}
