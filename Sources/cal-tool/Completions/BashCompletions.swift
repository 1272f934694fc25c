/// The completion script for bash, which needs nothing from the bash-completion package.
enum BashCompletions {
    static var script: String {
        """
        _cal_tool() {
            local current=$2 command= option= operands=0 options= words= paths= word i
            for ((i = 1; i < COMP_CWORD; i++)); do
                word=${COMP_WORDS[i]}
                # Bash splits --now=09:30 into five words.
                if [[ $word == : ]]; then
                    option=:
                elif [[ $option ]]; then
                    [[ $word == = ]] || option=
                else
                    case $word in
                    \(Shell.optionsWithValues.joined(separator: "|"))) option=$word ;;
                    --*|-h) ;;
                    *) if [[ $command ]]; then operands=$((operands + 1)); else command=$word; fi ;;
                    esac
                fi
            done

            if [[ $option ]]; then
                case ${command:-\(Command.show.name)}$option in
        \(valueCases.joined(separator: "\n"))
                esac
            elif [[ $current == -* ]]; then
                case $command in
        \(Command.all.map(optionsCase).joined(separator: "\n"))
                *) options='\(flags(of: Command.show.options))' ;;
                esac
                words="$options \(flags(of: Option.common))"
            else
                case $command:$operands in
                :0) words='\(ValueKind.command.words.joined(separator: " "))' ;;
        \(Command.all.compactMap(operandCase).joined(separator: "\n"))
                esac
            fi

            COMPREPLY=()
            if [[ $paths ]]; then
                compopt -o default
            else
                while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$current")
            fi
        }
        complete -F _cal_tool cal-tool

        """
    }

    /// The branches for an option's value. They match the command's name with the option after it.
    private static var valueCases: [String] {
        var cases = Option.common.compactMap { offer($0.kind, when: "*" + $0.flag) }
        for command in Command.all {
            cases += command.options.compactMap { offer($0.kind, when: command.name + $0.flag) }
        }
        return cases
    }

    private static func optionsCase(of command: Command) -> String {
        branch(command.name, "options='\(flags(of: command.options))'")
    }

    /// Any operand may be a path, but words are offered only for the first.
    private static func operandCase(of command: Command) -> String? {
        let kind = command.operands.kind
        if kind == .path {
            return offer(kind, when: command.name + ":*")
        }
        return offer(kind, when: command.name + ":0")
    }

    private static func offer(_ kind: ValueKind, when pattern: String) -> String? {
        if kind == .path {
            return branch(pattern, "paths=yes")
        }
        guard !kind.words.isEmpty else { return nil }
        return branch(pattern, "words='\(kind.words.joined(separator: " "))'")
    }

    private static func branch(_ pattern: String, _ action: String) -> String {
        "        \(pattern)) \(action) ;;"
    }

    private static func flags(of options: [Option]) -> String {
        options.map(\.flag).joined(separator: " ")
    }
}
