/// The completion script for fish.
enum FishCompletions {
    static var script: String {
        let lines =
            Option.common.map(arguments)
            + Command.show.options.map { "-n '__cal_tool_after \"\"' " + arguments(for: $0) }
            + Command.all.flatMap(lines(for:))
        return """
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
            \(lines.map { "complete -c cal-tool " + $0 }.joined(separator: "\n"))

            """
    }

    private static func lines(for command: Command) -> [String] {
        let anywhere = "-n '__cal_tool_after \"\(command.name)( .*)?\"' "
        var lines = ["-n '__cal_tool_after \"\"' -a \(command.name) -d \(quoted(command.summary))"]
        lines += command.options.map { anywhere + arguments(for: $0) }
        let kind = command.operands.kind
        if case .path = kind { lines.append(anywhere + "-F") }
        if !kind.words.isEmpty { lines.append("-n '__cal_tool_after \(command.name)'" + offer(kind.words)) }
        return lines
    }

    private static func arguments(for option: Option) -> String {
        let flag = "-l \(option.name) -d \(quoted(option.help))"
        if case .path = option.kind { return flag + " -r -F" }
        return option.valueName == nil ? flag : flag + " -x" + offer(option.kind.words)
    }

    private static func offer(_ words: [String]) -> String {
        words.isEmpty ? "" : " -a " + quoted(words.joined(separator: " "))
    }

    private static func quoted(_ text: String) -> String { "'" + text.escaping("\\'") + "'" }
}
