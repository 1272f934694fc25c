/// Help, made from the commands' tables.
enum HelpText {
    private struct Row {
        let term: String
        let text: String
    }

    private static let width: Int = 80
    private static let margin: String = "  "

    static let purpose: String = "a calendar for the terminal"
    static let dates: String = "2014-09-02, 2 Sep 2014, 2014-09, today, friday, next month, +3d, -2w"

    static var overview: String {
        """
        cal-tool: \(purpose)

        Usage: cal-tool [COMMAND] [OPTIONS]

        Commands:
        \(table(of: Command.all))
        Options of every command:
        \(table(of: Option.common))
        Dates: \(dates)
        Exit status: 0 done, 1 failed, 2 wrong usage, 3 done but something was skipped

        To begin:
          cal-tool import calendar.ics
          cal-tool show 2014-09

        `cal-tool help COMMAND` says more about one command.

        """
    }

    static func usage(of command: Command) -> String {
        let words = ["cal-tool", command.name, command.operands.usage, "[OPTIONS]"]
        return words.filter { !$0.isEmpty }.joined(separator: " ")
    }

    static func page(for command: Command) -> String {
        var sections = [command.summary + "\n", "Usage: \(usage(of: command))\n"]
        if !command.details.isEmpty {
            sections.append(command.details + "\n")
        }
        if !command.options.isEmpty {
            sections.append("Options:\n" + table(of: command.options))
        }
        sections.append("Example:\n  cal-tool \(command.example)\n")
        sections.append("`cal-tool help` lists the options of every command.\n")

        return sections.joined(separator: "\n")
    }

    private static func table(of commands: [Command]) -> String {
        table(commands.map { Row(term: $0.name, text: $0.summary) })
    }

    private static func table(of options: [Option]) -> String {
        table(options.map { Row(term: $0.usage, text: $0.help) })
    }

    /// Two columns, the second of which wraps.
    private static func table(_ rows: [Row]) -> String {
        let longestTerm = rows.map(\.term.count).max() ?? 0
        func startLine(with term: String) -> String {
            margin + term + String(repeating: " ", count: longestTerm + 1 - term.count)
        }

        var table = ""
        for row in rows {
            var line = startLine(with: row.term)
            for word in row.text.split(separator: " ") {
                let fits = line.count + 1 + word.count <= width
                if !fits {
                    table += line + "\n"
                    line = startLine(with: "")
                }
                line += " " + word
            }
            table += line + "\n"
        }
        return table
    }
}
