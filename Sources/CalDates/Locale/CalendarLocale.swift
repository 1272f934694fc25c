import CalSupport
import Foundation

/// How people write and arrange dates: names, the first weekday, the weekend, the clock and the direction of text.
///
/// ```swift
/// let german = CalendarLocale(identifier: "de_DE")
/// german.title(of: Month(2014, 10))  // "Oktober 2014"
/// ```
public struct CalendarLocale: Hashable, Sendable {
    /// English with Sunday first and 24 hours. It needs no locale data, so it costs nothing to start with.
    public static let posix = CalendarLocale()

    /// The locale that `LC_ALL`, `LC_TIME` or `LANG` names, or else Foundation's current one, as in an app.
    ///
    /// Each use reads it anew, so keep the value.
    public static var current: CalendarLocale {
        CalendarLocale(environment: ProcessInfo.processInfo.environment, otherwise: .current)
    }

    /// The identifier, such as `de_DE`, or `C` for ``posix``.
    public private(set) var identifier = "C"
    /// The day that weeks start on.
    public var firstWeekday: Weekday = .sunday
    /// The days of rest.
    public var weekend: Set<Weekday> = [.saturday, .sunday]
    /// Whether times run to 24 hours rather than twice to 12.
    public var uses24HourClock = true
    /// Whether text, and so a week, runs from right to left.
    public var isRightToLeft = false

    private var minimumDaysInFirstWeek = 1
    /// `nil` for the POSIX locale.
    private(set) var formatters: Formatters?

    private init() {}

    /// The conventions of a Foundation locale.
    public init(_ locale: Locale) {
        var calendar = Calendar(identifier: .gregorian)
        calendar.locale = locale
        calendar.timeZone = .gmt

        identifier = locale.identifier
        formatters = Formatters(localeIdentifier: identifier)
        firstWeekday = Weekday(rawValue: calendar.firstWeekday) ?? .sunday
        minimumDaysInFirstWeek = calendar.minimumDaysInFirstWeek
        isRightToLeft = locale.language.characterDirection == .rightToLeft

        let anyWeek = Day(2014, 9, 1)...Day(2014, 9, 7)
        weekend = Set(anyWeek.filter { calendar.isDateInWeekend($0.noonUTC) }.map(\.weekday))

        // Foundation takes the clock from the region alone, but Canada has 24 hours in French.
        uses24HourClock = [.zeroToTwentyThree, .oneToTwentyFour].contains(locale.hourCycle) || identifier == "fr_CA"
    }

    /// The locale named as in `LANG` (`de_DE.UTF-8`) or by a language tag (`de-DE`). `C` and `POSIX` are ``posix``.
    public init(identifier: String) {
        let name = LocaleName(identifier)
        self = name.isPOSIX ? .posix : CalendarLocale(Locale(identifier: name.identifier))
    }

    /// The locale that `LC_ALL`, `LC_TIME` or `LANG` names. Foundation ignores them on Linux.
    ///
    /// An unknown language gives ``posix``.
    public init(environment: [String: String]) {
        let setting = Self.setting(in: environment) ?? "C"
        self = LocaleName(setting).isKnown ? CalendarLocale(identifier: setting) : .posix
    }

    init(environment: [String: String], otherwise locale: Locale) {
        self = Self.setting(in: environment) == nil ? CalendarLocale(locale) : CalendarLocale(environment: environment)
    }

    private static func setting(in environment: [String: String]) -> String? {
        ["LC_ALL", "LC_TIME", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty }
    }

    /// Whether there are names and conventions for the locale's language.
    package var isKnown: Bool { LocaleName(identifier).isKnown }

    /// The week of the year: ISO 8601's when weeks start on Monday, and the locale's own otherwise.
    public func weekNumber(of day: Day) -> Int {
        day.weekNumber(firstWeekday: firstWeekday, minimumDays: firstWeekday == .monday ? 4 : minimumDaysInFirstWeek)
    }

    /// The seven days of the week that holds `day`.
    public func week(containing day: Day) -> ClosedRange<Day> {
        let first = day.startOfWeek(firstWeekday: firstWeekday)
        return first...(first + 6)
    }
}

/// A locale's name as in `LANG` (`sr_RS.UTF-8@latin`) or as a language tag (`sr-Latn-RS`).
private struct LocaleName {
    /// Codes that systems still have locales for, and Foundation lists under their successors.
    private static let retiredLanguages = ["iw": "he", "in": "id", "tl": "fil"]
    private static let scriptsByModifier = ["latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"]

    /// The language, and then any script and region.
    private var parts: [String]

    init(_ text: String) {
        let withoutEncoding = text.prefix { $0 != "." && $0 != "@" }
        parts = withoutEncoding.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }.map(String.init)
        parts[0] = Self.retiredLanguages[parts[0]] ?? parts[0]

        let modifier = text.drop { $0 != "@" }.dropFirst().prefix { $0 != "." }
        let namesScript = parts.dropFirst().first?.count == 4
        guard !isPOSIX, !namesScript, let script = Self.scriptsByModifier[modifier.lowercased()] else { return }

        // With a script that it has no names in, Foundation would not fall back on the language's own.
        if Locale.availableIdentifiers.contains("\(language)_\(script)") {
            parts.insert(script, at: 1)
        }
    }

    /// As Foundation spells it: `sr_Latn_RS`.
    var identifier: String { parts.joined(separator: "_") }

    var isPOSIX: Bool { ["", "C", "POSIX"].contains(identifier) }

    /// Whether there are names and conventions for its language.
    var isKnown: Bool { isPOSIX || Locale.availableIdentifiers.contains(language) }

    private var language: String { parts[0].lowercased() }
}
