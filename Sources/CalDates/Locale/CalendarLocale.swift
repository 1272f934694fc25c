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
    public static let posix: CalendarLocale = CalendarLocale()

    /// The locale that `LC_ALL`, `LC_TIME` or `LANG` names, or else Foundation's current one, as in an app.
    ///
    /// Each use reads it anew, so keep the value.
    public static var current: CalendarLocale {
        CalendarLocale(environment: ProcessInfo.processInfo.environment, otherwise: .current)
    }

    /// The identifier, such as `de_DE`, or `C` for ``posix``.
    public private(set) var identifier: String = "C"
    /// The day that weeks start on.
    public var firstWeekday: Weekday = .sunday
    /// The days of rest.
    public var weekend: Set<Weekday> = [.saturday, .sunday]
    /// Whether times run to 24 hours rather than twice to 12.
    public var uses24HourClock: Bool = true
    /// Whether text, and so a week, runs from right to left.
    public var isRightToLeft: Bool = false

    private var minimumDaysInFirstWeek: Int = 1
    /// `nil` for the POSIX locale.
    private(set) var formatters: Formatters?

    private init() {}

    /// The conventions of a Foundation locale.
    public init(_ locale: Locale) {
        self.init(identifier: locale.identifier, conventions: LocaleConventions(locale), entry: nil)
    }

    /// The locale named as in `LANG` (`de_DE.UTF-8`) or by a language tag (`de-DE`). `C` and `POSIX` are ``posix``.
    public init(identifier: String) {
        self.init(LocaleName(identifier))
    }

    /// The locale that `LC_ALL`, `LC_TIME` or `LANG` names. Foundation ignores them on Linux.
    ///
    /// An unknown language gives ``posix``.
    public init(environment: [String: String]) {
        let name = LocaleName(Self.setting(in: environment) ?? "C")

        if name.isKnown {
            self.init(name)
        } else {
            self = .posix
        }
    }

    init(environment: [String: String], otherwise locale: Locale) {
        if Self.setting(in: environment) == nil {
            self.init(locale)
        } else {
            self.init(environment: environment)
        }
    }

    private init(_ name: LocaleName) {
        if name.isPOSIX {
            self = .posix
        } else if let entry = LocaleTable.entry(for: name.identifier), let conventions = entry.conventions {
            self.init(identifier: name.identifier, conventions: conventions, entry: entry)
        } else {
            self.init(Locale(identifier: name.identifier))
        }
    }

    private init(identifier: String, conventions: LocaleConventions, entry: LocaleTable.Entry?) {
        self.identifier = identifier
        firstWeekday = conventions.firstWeekday
        minimumDaysInFirstWeek = conventions.minimumDaysInFirstWeek
        weekend = conventions.weekend
        uses24HourClock = conventions.uses24HourClock
        isRightToLeft = conventions.isRightToLeft
        formatters = Formatters(localeIdentifier: identifier, entry: entry)
    }

    private static func setting(in environment: [String: String]) -> String? {
        ["LC_ALL", "LC_TIME", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty }
    }

    /// Whether there are names and conventions for the locale's language.
    package var isKnown: Bool { LocaleName(identifier).isKnown }

    /// The week of the year: ISO 8601's when weeks start on Monday, and the locale's own otherwise.
    public func weekNumber(of day: Day) -> Int {
        guard firstWeekday != .monday else { return day.weekNumber() }
        return day.weekNumber(firstWeekday: firstWeekday, minimumDays: minimumDaysInFirstWeek)
    }

    /// The seven days of the week that holds `day`.
    public func week(containing day: Day) -> ClosedRange<Day> {
        let first = day.startOfWeek(firstWeekday: firstWeekday)
        return first...(first + 6)
    }
}
