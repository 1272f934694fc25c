import Foundation

extension Command {
    static let completions = Command(
        name: "completions",
        summary: "Print the completion script for bash, zsh or fish",
        operands: Operands(
            "SHELL|NAMES", count: 1...1,
            kind: .choice(Shell.allCases.map(\.rawValue) + CompletedNames.allCases.map(\.rawValue))),
        details: """
            An installed cal-tool comes with all three. To load one yourself:
              bash   source <(cal-tool completions bash)
              zsh    source <(cal-tool completions zsh), after compinit
              fish   cal-tool completions fish | source
            The scripts ask it for calendars, ids, todos, remotes and zones.
            """,
        example: "completions bash",
        run: printCompletions
    )
}

private func printCompletions(_ context: Context) throws {
    if let lines = try CompletedNames(rawValue: context.arguments.operands[0])?.lines(in: context) {
        return try context.write(lines.map { $0 + "\n" }.joined(), json: lines)
    }
    guard let script = Shell(rawValue: context.arguments.operands[0])?.script else { return }
    try context.write(script, json: ["script": script])
}

private enum Shell: String, CaseIterable {
    case bash, zsh, fish

    /// The options whose next word is a value, and so never the command.
    static let optionsWithValues = Set(Option.all(of: nil).filter(\.takesValue).map(\.flag)).sorted()

    var script: String {
        switch self {
        case .bash: BashCompletions.script
        case .zsh: ZshCompletions.script
        case .fish: FishCompletions.script
        }
    }
}

extension ValueKind {
    /// The words to offer, with spaces between them, or `nil` if there are none.
    fileprivate var wordList: String? { words.isEmpty ? nil : words.joined(separator: " ") }
}

extension String {
    /// With a backslash before each of `special`.
    fileprivate func escaping(_ special: String) -> String {
        map { special.contains($0) ? "\\\($0)" : String($0) }.joined()
    }
}

// MARK: Bash

/// It needs nothing from the bash-completion package.
private enum BashCompletions {
    static var script: String {
        """
        _cal_tool() {
            local current=$2 command= option= operands=0 options= words= paths= names= word i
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
        \(Command.all.flatMap(operandCases).joined(separator: "\n"))
                esac
            fi

            COMPREPLY=()
            if [[ $paths ]]; then
                compopt -o default
            elif [[ $names ]]; then
                # A name is the user's text, which compgen would expand.
                while IFS=$'\\t' read -r word _; do
                    printf -v word %q "$word"
                    [[ $word == "$current"* ]] && COMPREPLY+=("$word")
                done < <(cal-tool completions "$names" 2>/dev/null)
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

    private static func operandCases(of command: Command) -> [String] {
        let operands = command.operands
        let later = operands.count.upperBound > 1 ? offer(operands.laterKind, when: command.name + ":*") : nil
        return [offer(operands.kind, when: command.name + ":0"), later].compactMap(\.self)
    }

    private static func offer(_ kind: ValueKind, when pattern: String) -> String? {
        if case .names(let names) = kind {
            return branch(pattern, "names=\(names.rawValue)")
        }
        return kind == .path ? branch(pattern, "paths=yes") : kind.wordList.map { branch(pattern, "words='\($0)'") }
    }

    private static func branch(_ pattern: String, _ action: String) -> String {
        "        \(pattern)) \(action) ;;"
    }

    private static func flags(of options: [Option]) -> String {
        options.map(\.flag).joined(separator: " ")
    }
}

// MARK: Zsh

/// It works both from `$fpath` and when it is sourced.
private enum ZshCompletions {
    static var script: String {
        """
        #compdef cal-tool

        _cal-tool-names() {
            local -a names=(${(f)"$(cal-tool completions $1 2>/dev/null)"})
            names=(${${names//:/\\\\:}//$'\\t'/:})
            _describe $1 names
        }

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
        let maxOperands = operands.count.upperBound
        guard maxOperands > 0 else { return [] }
        guard operands.kind != operands.laterKind else { return ["*" + value(operands.usage, operands.kind)] }

        var specifications = ["1" + value(operands.usage, operands.kind)]
        if maxOperands > 1 {
            specifications.append("*" + value(operands.usage, operands.laterKind))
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
        var action = kind == .path ? "_files" : kind.wordList.map { "(\($0))" } ?? " "
        if case .names(let names) = kind {
            action = "{_cal-tool-names \(names.rawValue)}"
        }
        return ":\(name.escaping("\\:")):\(action)"
    }

    private static func list(_ items: [String]) -> String {
        items.map { "\n        " + quoted($0) }.joined() + "\n    "
    }

    /// Nothing can be escaped between single quotes, so a quote in the text stands outside them.
    private static func quoted(_ text: String) -> String {
        "'" + text.replacingOccurrences(of: "'", with: "'\\''") + "'"
    }
}

// MARK: Fish

private enum FishCompletions {
    private static let beforeAnyCommand = "-n '__cal_tool_after \"\"'"

    static var script: String {
        """
        # Whether the words so far, without their options, match a pattern.
        function __cal_tool_after --argument-names pattern
            set -l words
            set -l is_value false
            for word in (commandline -opc)[2..]
                if $is_value
                    set is_value false
                else if contains -- $word \(Shell.optionsWithValues.joined(separator: " "))
                    set is_value true
                else if not string match -q -- '-*' $word
                    set -a words $word
                end
            end
            string match -qr -- "^$pattern\\$" "$words"
        end

        complete -c cal-tool -f
        \(rules.map { "complete -c cal-tool " + $0 }.joined(separator: "\n"))

        """
    }

    /// The arguments of each call of `complete`.
    private static var rules: [String] {
        let common = Option.common.map(arguments)
        let ofDefaultCommand = Command.show.options.map { "\(beforeAnyCommand) \(arguments(for: $0))" }
        return common + ofDefaultCommand + Command.all.flatMap(rules(for:))
    }

    private static func rules(for command: Command) -> [String] {
        let anywhereAfterCommand = "-n '__cal_tool_after \"\(command.name)( .*)?\"'"
        let rightAfterCommand = "-n '__cal_tool_after \(command.name)'"

        var rules = ["\(beforeAnyCommand) -a \(command.name) -d \(quoted(command.summary))"]
        for option in command.options {
            rules.append("\(anywhereAfterCommand) \(arguments(for: option))")
        }

        if command.operands.kind == .path {
            rules.append(anywhereAfterCommand + " -F")
        } else if let offer = offer(command.operands.kind) {
            rules.append(rightAfterCommand + offer)
        }
        if command.operands.count.upperBound > 1, let offer = offer(command.operands.laterKind) {
            rules.append("-n '__cal_tool_after \"\(command.name) .+\"'" + offer)
        }
        return rules
    }

    private static func arguments(for option: Option) -> String {
        let nameAndHelp = "-l \(option.name) -d \(quoted(option.help))"
        guard option.takesValue else { return nameAndHelp }
        return nameAndHelp + (option.kind == .path ? " -r -F" : " -x") + (offer(option.kind) ?? "")
    }

    private static func offer(_ kind: ValueKind) -> String? {
        if case .names(let names) = kind {
            return " -a " + quoted("(\(names.command))")
        }
        return kind.wordList.map { " -a " + quoted($0) }
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.escaping("\\'") + "'"
    }
}
