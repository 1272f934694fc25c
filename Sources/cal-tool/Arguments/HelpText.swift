/// Help, made from the commands' tables.
enum HelpText {
    private static let width: Int = 80

    static let purpose: String = "a calendar for the terminal"
    static let dates: String = "2014-09-02, 2 Sep 2014, 2014-09, today, friday, next month, +3d, -2w"

    static var overview: String {
        """
        cal-tool: \(purpose)

        Usage: cal-tool [COMMAND] [OPTIONS]

        Commands:
        \(table(Command.all.map { ($0.name, $0.summary) }))
        Options of every command:
        \(table(Option.common.map { ($0.usage, $0.help) }))
        Dates: \(dates)
        Exit status: 0 done, 1 failed, 2 wrong usage, 3 done but something was skipped

        To begin:
          cal-tool import calendar.ics
          cal-tool show 2014-09

        `cal-tool help COMMAND` says more about one command.

        """
    }

    static func usage(of command: Command) -> String {
        ["cal-tool", command.name, command.operands.usage, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ")
    }

    static func page(for command: Command) -> String {
        let sections = [
            command.summary + "\n",
            "Usage: \(usage(of: command))\n",
            command.details.isEmpty ? "" : command.details + "\n",
            command.options.isEmpty ? "" : "Options:\n" + table(command.options.map { ($0.usage, $0.help) }),
            "Example:\n  cal-tool \(command.example)\n",
            "`cal-tool help` lists the options of every command.\n",
        ]
        return sections.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    private static func table(_ rows: [(term: String, text: String)]) -> String {
        let indent = (rows.map(\.term.count).max() ?? 0) + 3
        var lines: [String] = []
        for (term, text) in rows {
            var line = "  " + term + String(repeating: " ", count: indent - 2 - term.count)
            for word in text.split(separator: " ") {
                if line.count + 1 + word.count > width {
                    lines.append(line)
                    line = String(repeating: " ", count: indent)
                }
                line += " " + word
            }
            lines.append(line)
        }
        return lines.map { $0 + "\n" }.joined()
    }
}
