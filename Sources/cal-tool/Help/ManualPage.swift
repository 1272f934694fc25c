import Foundation

/// cal-tool(1) as roff, made from the commands' tables.
enum ManualPage {
    private static let statuses: KeyValuePairs<ExitStatus, String> = [
        .done: "Done.",
        .failed: "Failed.",
        .usage: "Wrong usage.",
        .incomplete:
            "Done, but something was skipped, a sync found a conflict, or something failed after the change was made.",
        .cancelled: "Cancelled.",
    ]

    private static let variables: KeyValuePairs<String, String> = [
        "CAL_TOOL_STORE": "The store, unless --store names one.",
        "XDG_DATA_HOME": "Stands in for ~/.local/share in the path of the default store, if it is absolute.",
        "CAL_TOOL_NOW": "The present, unless --now gives it.",
        "CAL_TOOL_PASSWORD": "The password of every remote that has a user and no command for it.",
        "CAL_TOOL_TIMEOUT": "The seconds after which a silent server is given up on.",
        "TZ": "Your time zone, unless --tz names one.",
        "TZDIR": "The time zone database, in place of /usr/share/zoneinfo.",
        "LC_ALL, LC_TIME, LANG": "The first that is set is the locale, unless --locale names one.",
        "NO_COLOR": "Turns colour off, unless --color is always.",
        "COLUMNS": "The width of output that does not go to a terminal.",
    ]

    private static let noHyphenation = ".nh"
    private static let raggedRight = ".ad l"

    static var text: String {
        let title = ".TH CAL\\-TOOL 1 \"\" \"cal\\-tool \(CalTool.version)\" \"User Commands\""

        var lines = [title, noHyphenation, raggedRight]
        lines += section("NAME", [escaped("cal-tool - " + HelpText.purpose)])
        lines += section("SYNOPSIS", [".B cal\\-tool", "[COMMAND] [OPTIONS]"])
        lines += section("OPTIONS", ["Every command takes these."] + items(for: Option.common))
        lines += section("COMMANDS", Command.all.flatMap(subsection))
        lines += section("DATES", [escaped("Dates may be written like these: \(HelpText.dates).")])
        lines += section("ENVIRONMENT", variables.flatMap { name, meaning in item(name, meaning) })
        lines += section("EXIT STATUS", statuses.flatMap { status, meaning in item(String(status.rawValue), meaning) })

        return lines.joined(separator: "\n") + "\n"
    }

    /// One line of text, as ASCII in which roff finds no request or escape, and whose dashes and quotes can be pasted.
    static func escaped(_ line: String) -> String {
        let text = line.unicodeScalars.map(escaped(scalar:)).joined()

        // A dot at the start would begin a request, so a character of no width goes before it.
        return line.unicodeScalars.first == "." ? "\\&" + text : text
    }

    private static func escaped(scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "\\": "\\e"
        case "-": "\\-"
        case "'": "\\(aq"
        case "\"": "\\(dq"
        case "`": "\\(ga"
        case "~": "\\(ti"
        case "^": "\\(ha"
        case " "..."~": String(scalar)
        default: String(format: "\\[u%04X]", scalar.value)
        }
    }

    private static func section(_ title: String, _ body: [String]) -> [String] {
        [".SH " + title] + body
    }

    private static func subsection(for command: Command) -> [String] {
        var lines = [".SS " + escaped(command.usage), escaped(command.summary + ".")]
        if !command.details.isEmpty {
            lines += unfilled(command.details)
        }
        lines += items(for: command.options)
        lines += unfilled("Example:\n  cal-tool " + command.example)
        return lines
    }

    private static func items(for options: [Option]) -> [String] {
        options.flatMap { item($0.usage, $0.help) }
    }

    /// A term in bold, with its text indented below it.
    private static func item(_ term: String, _ text: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(text)]
    }

    /// A paragraph that keeps its line breaks.
    private static func unfilled(_ text: String) -> [String] {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
        return [".PP", ".nf"] + lines.map { escaped(String($0)) } + [".fi"]
    }
}
