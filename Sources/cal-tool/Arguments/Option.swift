import CalKit
import CalSupport

/// One `--name`, with or without a value. A name takes a value in every command that has it, or in none.
struct Option: Sendable {
    let name: String
    /// What help calls the value, or `nil` if there is none.
    let valueName: String?
    let kind: ValueKind
    let help: String

    init(_ name: String, _ valueName: String? = nil, kind: ValueKind = .text, help: String) {
        self.name = name
        self.valueName = valueName
        self.kind = kind
        self.help = help
    }

    /// As it is typed: `--name`.
    var flag: String { "--" + name }

    var takesValue: Bool { valueName != nil }

    /// As help shows it: `--name VALUE`.
    var usage: String {
        valueName.map { "\(flag) \($0)" } ?? flag
    }

    func check(_ value: String?) throws(Failure) {
        switch (value, kind) {
        case (nil, _) where takesValue:
            throw .usage("\(flag) needs a value: \(usage)")
        case (_?, _) where !takesValue:
            throw .usage("\(flag) takes no value")
        case (let value?, .choice(let choices)) where !choices.contains(value):
            throw .usage("\(flag) takes \(choices.listed("or")), not \(value.quotedUnlessURL)")
        case ("", .path):
            throw .usage("\(flag) needs a path, and was given an empty one")
        default:
            break
        }
    }
}

/// What may stand as an option's value or an operand.
enum ValueKind: Equatable, Sendable {
    case text
    case path
    /// The name of a command.
    case command
    /// A shell asks `cal-tool completions` for these.
    case names(CompletedNames)
    /// These words are offered, and others are taken too.
    case suggestions([String])
    /// Only these words are taken.
    case choice([String])

    /// What a shell offers.
    var words: [String] {
        switch self {
        case .text, .path, .names: []
        case .command: Command.all.map(\.name)
        case .suggestions(let words), .choice(let words): words
        }
    }
}

// MARK: Looking options up

extension Option {
    /// The options that `command` takes, or with no command, those that any does.
    static func all(of command: Command?) -> [Option] {
        (command?.options ?? Command.all.flatMap(\.options)) + common
    }

    /// The error names the commands that do have `flag`, or else the nearest option.
    static func withFlag(_ flag: String, of command: Command?) throws(Failure) -> Option {
        let known = all(of: command)
        if let option = known.first(where: { $0.flag == flag }) {
            return option
        }

        let owners = Command.all.filter { $0.options.map(\.flag).contains(flag) }
        if let command, !owners.isEmpty {
            throw .usage("\(command.name) has no option \(flag); it belongs to \(owners.map(\.name).listed())")
        }

        // Whatever follows such a start may be the secret itself.
        if ["--pass", "--token"].contains(where: flag.lowercased().hasPrefix) {
            throw .secretAsArgument
        }

        let help = command.map { "cal-tool help \($0.name)" } ?? "cal-tool help"
        let name = String(flag.drop { $0 == "-" })
        let advice = name.suggestion(from: known.map(\.name), prefix: "--", else: "`\(help)` lists the options")
        throw .usage("unknown option \(flag.quoted); \(advice)")
    }
}

// MARK: Shared options

extension Option {
    /// The options of every command.
    static let common: [Option] = [
        .store, .file, .encoding, .calendar, .zone, .locale, .firstWeekday, .system, .now, .json, .color, .help,
        .version,
    ]

    static let store = Option(
        "store", "PATH", kind: .path, help: "The store; else $CAL_TOOL_STORE, else ~/.local/share/cal-tool/calendar.db")
    static let file = Option(
        "file", "PATH", kind: .path, help: "Read this .ics file or folder, not the store; repeatable; - is stdin")
    static let encoding = Option(
        "encoding", "NAME", help: "The encoding of the files or feed, as iconv names it; else UTF-8")
    static let calendar = Option(
        "calendar", "NAME", kind: .names(.calendars), help: "Only this calendar (repeatable), or where new events go")
    static let zone = Option(
        "tz", "ZONE", kind: .names(.zones), help: "Your time zone, such as Europe/Berlin; else $TZ or the setting")
    static let locale = Option(
        "locale", "ID",
        help: "Names, first weekday and clock, such as de_DE; else $LC_ALL, $LC_TIME, $LANG or the setting")
    static let firstWeekday = Option(
        "first-weekday", "DAY", kind: .suggestions(EnglishNames.weekdays.map { $0.lowercased() }),
        help: "The day that weeks start on; else the locale's")
    static let system = Option(
        "system", "NAME", kind: .suggestions(CalendarSystem.allCases.map(\.rawValue)),
        help: "The calendar system of grids, such as hebrew or persian")
    static let now = Option("now", "TIME", help: "The present; else $CAL_TOOL_NOW, else the clock")
    static let json = Option("json", help: "Print one JSON value")
    static let color = Option(
        "color", "WHEN", kind: .choice(["auto", "always", "never"]), help: "auto, always or never")
    static let help = Option("help", help: "Show help")
    static let version = Option("version", help: "Show the version")

    // Options that several commands share.
    static let from = Option("from", "DAY", help: "The first day")
    static let to = Option("to", "DAY", help: "The last day, which is included")
    static let filter = Option(
        "where", "FILTER", help: "Only what has these words, category:NAME, with:PERSON or is:STATE; - negates")
    static let dryRun = Option("dry-run", help: "Say what would happen, and change nothing")
}
