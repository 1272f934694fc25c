/// The completion script for fish.
enum FishCompletions {
    private static let beforeAnyCommand: String = "-n '__cal_tool_after \"\"'"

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

        let kind = command.operands.kind
        if kind == .path {
            rules.append(anywhereAfterCommand + " -F")
        } else if !kind.words.isEmpty {
            rules.append(rightAfterCommand + offer(kind.words))
        }
        return rules
    }

    private static func arguments(for option: Option) -> String {
        let nameAndHelp = "-l \(option.name) -d \(quoted(option.help))"
        if option.kind == .path {
            return nameAndHelp + " -r -F"
        }
        guard option.takesValue else { return nameAndHelp }
        return nameAndHelp + " -x" + offer(option.kind.words)
    }

    private static func offer(_ words: [String]) -> String {
        guard !words.isEmpty else { return "" }
        return " -a " + quoted(words.joined(separator: " "))
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.escaping("\\'") + "'"
    }
}
