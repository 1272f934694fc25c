import CalKit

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
        guard let valueName else { return flag }
        return flag + " " + valueName
    }
}

extension Option {
    /// The options of every command.
    static let common: [Option] = [
        .store, .file, .encoding, .calendar, .zone, .locale, .firstWeekday, .system, .now, .json, .color, .help,
        .version,
    ]

    static let store: Option = Option(
        "store", "PATH", kind: .path, help: "The store; else $CAL_TOOL_STORE, else ~/.local/share/cal-tool/calendar.db")
    static let file: Option = Option(
        "file", "PATH", kind: .path, help: "Read this .ics file or folder, not the store; repeatable; - is stdin")
    static let encoding = Option(
        "encoding", "NAME", help: "The encoding of the files or feed, as iconv names it; else UTF-8")
    static let calendar: Option = Option(
        "calendar", "NAME", help: "Only this calendar (repeatable), or where new events go")
    static let zone: Option = Option(
        "tz", "ZONE", help: "Your time zone, such as Europe/Berlin; else $TZ or the setting")
    static let locale: Option = Option(
        "locale", "ID",
        help: "Names, first weekday and clock, such as de_DE; else $LC_ALL, $LC_TIME, $LANG or the setting")
    static let firstWeekday: Option = Option(
        "first-weekday", "DAY", kind: .suggestions(EnglishNames.weekdays.map { $0.lowercased() }),
        help: "The day that weeks start on; else the locale's")
    static let system: Option = Option(
        "system", "NAME", kind: .suggestions(CalendarSystem.allCases.map(\.rawValue)),
        help: "The calendar system of grids, such as hebrew or persian")
    static let now: Option = Option("now", "TIME", help: "The present; else $CAL_TOOL_NOW, else the clock")
    static let json: Option = Option("json", help: "Print one JSON value")
    static let color: Option = Option(
        "color", "WHEN", kind: .choice(["auto", "always", "never"]), help: "auto, always or never")
    static let help: Option = Option("help", help: "Show help")
    static let version: Option = Option("version", help: "Show the version")

    // Options that several commands share.
    static let from: Option = Option("from", "DAY", help: "The first day")
    static let to: Option = Option("to", "DAY", help: "The last day, which is included")
    static let dryRun: Option = Option("dry-run", help: "Say what would happen, and change nothing")
}
