extension Option {
    fileprivate static let man = Option("man", help: "Print the manual page of all commands, as roff")
}

extension Command {
    static let help = Command(
        name: "help",
        summary: "Show the commands, or more about one",
        operands: Operands("[COMMAND]", count: 0...1, kind: .command),
        options: [.man],
        example: "help import",
        run: showHelp
    )
}

private func showHelp(_ context: Context) throws {
    let wantsManual = context.arguments.has(.man)
    let command = try context.arguments.operands.first.map(Command.named)
    guard command == nil || !wantsManual else { throw Failure.usage("give a command or --man, but not both") }

    let text = wantsManual ? ManualPage.text : command.map(HelpText.page) ?? HelpText.overview
    try context.write(text, json: ["help": text])
}

/// Help, made from the commands' tables.
enum HelpText {
    private static let width = 80

    static let purpose = "a calendar for the terminal"
    static let dates = "2014-09-02, 2 Sep 2014, 2014-09, today, friday, next month, +3d, -2w"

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

    static func page(for command: Command) -> String {
        var sections = [command.summary + "\n", "Usage: \(command.usage)\n"]
        if !command.details.isEmpty {
            sections.append(command.details + "\n")
        }
        if !command.options.isEmpty {
            sections.append("Options:\n" + table(command.options.map { ($0.usage, $0.help) }))
        }
        sections.append("Example:\n  cal-tool \(command.example)\n")
        sections.append("`cal-tool help` lists the options of every command.\n")

        return sections.joined(separator: "\n")
    }

    /// Two columns, the second of which wraps.
    private static func table(_ rows: [(term: String, text: String)]) -> String {
        let termWidth = rows.map(\.term.count).max() ?? 0
        func startLine(with term: String) -> String {
            "  " + term + String(repeating: " ", count: termWidth + 1 - term.count)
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
