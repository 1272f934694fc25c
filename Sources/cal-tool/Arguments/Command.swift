import CalSupport

/// Everything about one command. Parsing, help, the manual page and completions all come from it.
struct Command: Sendable {
    /// The words that follow a command's name.
    struct Operands: Sendable {
        static let none = Operands("", count: 0...0)

        /// A date may be typed without quotes, in up to this many words.
        private static let maxWordsInDate = 4

        /// As help shows them, such as `[DAY|MONTH]`.
        let usage: String
        let count: ClosedRange<Int>
        /// Of the first, and of those after it.
        let kind: ValueKind
        let laterKind: ValueKind
        /// Whether no message may repeat them.
        let areSecret: Bool

        init(
            _ usage: String, count: ClosedRange<Int>, kind: ValueKind = .text, laterKind: ValueKind? = nil,
            areSecret: Bool = false
        ) {
            self.usage = usage
            self.count = count
            self.kind = kind
            self.laterKind = laterKind ?? ([.path, .names(.ids), .names(.remotes)].contains(kind) ? kind : .text)
            self.areSecret = areSecret
        }

        /// One date, which may be left out.
        static func date(_ usage: String) -> Operands {
            Operands(usage, count: 0...maxWordsInDate)
        }
    }

    let name: String
    let summary: String
    var operands: Operands = .none
    var options: [Option] = []
    /// More for the command's own help, already broken into lines.
    var details = ""
    /// A whole command line, without the program's name.
    let example: String
    let run: @Sendable (Context) throws -> Void

    /// `cal-tool NAME OPERANDS [OPTIONS]`.
    var usage: String {
        ["cal-tool", name, operands.usage, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ")
    }
}

extension Command {
    /// In the order that help lists them.
    static let all: [Command] = [
        .show, .day, .week, .browse, .pick,
        .list, .next, .search, .free, .conflicts,
        .alarms, .remind, .snooze,
        .info, .add, .edit, .delete, .move, .todo, .invite, .reply, .invitations,
        .undo, .redo, .history, .trash,
        .stats, .import, .export, .backup, .check, .calendars,
        .connect, .subscribe, .sync, .remotes, .resolve,
        .config, .completions, .help,
    ]

    static func named(_ name: String) throws(Failure) -> Command {
        guard let command = all.first(where: { $0.name == name }) else {
            let advice = name.suggestion(from: all.map(\.name), else: "`cal-tool help` lists the commands")
            throw .usage("unknown command \(name.quoted); \(advice)")
        }
        return command
    }
}
