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
        \(Command.all.map { "        \($0.name)) options='\(names($0.options))' ;;" }.joined(separator: "\n"))
                *) options='\(names(Command.show.options))' ;;
                esac
                words="$options \(names(Option.common))"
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

    private static var valueCases: [String] {
        Option.common.compactMap { offer($0.kind, when: "*--\($0.name)") }
            + Command.all.flatMap { command in
                command.options.compactMap { offer($0.kind, when: "\(command.name)--\($0.name)") }
            }
    }

    private static func operandCase(of command: Command) -> String? {
        offer(command.operands.kind, when: command.name + (command.operands.kind.words.isEmpty ? ":*" : ":0"))
    }

    private static func offer(_ kind: ValueKind, when pattern: String) -> String? {
        if case .path = kind { return "        \(pattern)) paths=yes ;;" }
        return kind.words.isEmpty ? nil : "        \(pattern)) words='\(kind.words.joined(separator: " "))' ;;"
    }

    private static func names(_ options: [Option]) -> String {
        options.map { "--" + $0.name }.joined(separator: " ")
    }
}
