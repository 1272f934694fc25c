/// cal-tool(1) as roff, made from the commands' tables.
enum ManualPage {
    private static let statuses: [(ExitStatus, String)] = [
        (.done, "Done."), (.failed, "Failed."), (.usage, "Wrong usage."),
        (.incomplete, "Done, but something was skipped."), (.cancelled, "Cancelled."),
    ]

    private static let variables: [(String, String)] = [
        ("CAL_TOOL_STORE", "The store, unless --store names one."),
        ("XDG_DATA_HOME", "Stands in for ~/.local/share in the path of the default store."),
        ("CAL_TOOL_NOW", "The present, unless --now gives it."),
        ("TZ", "Your time zone, unless --tz names one."),
        ("TZDIR", "The time zone database, in place of /usr/share/zoneinfo."),
        ("LC_ALL, LC_TIME, LANG", "The first that is set is the locale, unless --locale names one."),
        ("NO_COLOR", "Turns colour off, unless --color is always."),
        ("COLUMNS", "The width of output that does not go to a terminal."),
    ]

    static var text: String {
        let sections: [(String, [String])] = [
            ("NAME", [escaped("cal-tool - " + HelpText.purpose)]),
            ("SYNOPSIS", [".B cal\\-tool", "[COMMAND] [OPTIONS]"]),
            ("OPTIONS", ["Every command takes these."] + Option.common.flatMap { item($0.usage, $0.help) }),
            ("COMMANDS", Command.all.flatMap(section)),
            ("DATES", [escaped("Dates may be written like these: \(HelpText.dates).")]),
            ("ENVIRONMENT", variables.flatMap(item)),
            ("EXIT STATUS", statuses.flatMap { item(String($0.rawValue), $1) }),
        ]
        let head = [".TH CAL\\-TOOL 1 \"\" \"cal\\-tool \(CalTool.version)\" \"User Commands\"", ".nh", ".ad l"]
        return (head + sections.flatMap { [".SH " + $0] + $1 }).map { $0 + "\n" }.joined()
    }

    /// One line of text, as ASCII in which roff finds no request or escape, and whose dashes and quotes can be pasted.
    static func escaped(_ line: String) -> String {
        let pieces = line.unicodeScalars.map { scalar -> String in
            switch scalar {
            case "\\": return "\\e"
            case "-": return "\\-"
            case "'": return "\\(aq"
            case "\"": return "\\(dq"
            case "`": return "\\(ga"
            case "~": return "\\(ti"
            case "^": return "\\(ha"
            case " "..."~": return String(scalar)
            default: return "\\[u\(Int(scalar.value).hex(paddedTo: 4, uppercase: true))]"
            }
        }
        return (pieces.first == "." ? "\\&" : "") + pieces.joined()
    }

    private static func section(for command: Command) -> [String] {
        [".SS " + escaped(HelpText.usage(of: command)), escaped(command.summary + ".")]
            + (command.details.isEmpty ? [] : unfilled(command.details))
            + command.options.flatMap { item($0.usage, $0.help) }
            + unfilled("Example:\n  cal-tool " + command.example)
    }

    private static func item(_ term: String, _ text: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(text)]
    }

    private static func unfilled(_ text: String) -> [String] {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
        return [".PP", ".nf"] + lines.map { escaped(String($0)) } + [".fi"]
    }
}
