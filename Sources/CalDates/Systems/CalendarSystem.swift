import CalSupport
import Foundation

/// A way of dividing days into months and years. The raw values are CLDR's names.
public enum CalendarSystem: String, CaseIterable, Hashable, Codable, Sendable, CustomStringConvertible {
    case gregorian, buddhist, japanese
    case republicOfChina = "roc"
    case hebrew, chinese, dangi, persian, indian, coptic, ethiopic, islamic
    case islamicCivil = "islamic-civil"
    case islamicTabular = "islamic-tbla"
    case islamicUmmAlQura = "islamic-umalqura"

    /// Foundation names these too, but on Linux it does not compute them correctly.
    private static let unsupportedNames = [
        "ethiopic-amete-alem", "ethiopicametealem", "ethioaa", "vietnamese", "bangla", "tamil", "vikram",
    ]

    /// Other names that CLDR and Foundation use, in lower case.
    private static let aliases: [String: CalendarSystem] = [
        "gregory": .gregorian, "iso8601": .gregorian, "republicofchina": .republicOfChina,
        "islamiccivil": .islamicCivil, "islamicc": .islamicCivil, "islamictabular": .islamicTabular,
        "islamic-tabular": .islamicTabular, "islamicummalqura": .islamicUmmAlQura,
        "ethiopicametemihret": .ethiopic,
    ]

    /// The system with that CLDR or Foundation name, in any case.
    public init(name: String) throws(DateError) {
        let key = name.lowercased()
        guard let system = Self(rawValue: key) ?? Self.aliases[key] else { throw Self.refusal(of: name) }
        self = system
    }

    /// The system of a Foundation calendar, or `nil` if it is not supported.
    public init?(_ identifier: Calendar.Identifier) {
        let identifier = identifier == .iso8601 ? .gregorian : identifier
        guard let system = Self.allCases.first(where: { $0.identifier == identifier }) else { return nil }
        self = system
    }

    /// Foundation's identifier for the system.
    public var identifier: Calendar.Identifier {
        switch self {
        case .gregorian: .gregorian
        case .buddhist: .buddhist
        case .japanese: .japanese
        case .republicOfChina: .republicOfChina
        case .hebrew: .hebrew
        case .chinese: .chinese
        case .dangi: if #available(macOS 26, iOS 26, *) { .dangi } else { .chinese }
        case .persian: .persian
        case .indian: .indian
        case .coptic: .coptic
        case .ethiopic: .ethiopicAmeteMihret
        case .islamic: .islamic
        case .islamicCivil: .islamicCivil
        case .islamicTabular: .islamicTabular
        case .islamicUmmAlQura: .islamicUmmAlQura
        }
    }

    /// The CLDR name, such as `islamic-umalqura`.
    public var description: String { rawValue }

    private static func refusal(of name: String) -> DateError {
        let key = name.lowercased()
        let names = allCases.map(\.rawValue)
        let choices = "use \(names.listed("or"))"

        if unsupportedNames.contains(key) {
            let cause = "the \(name) calendar is not supported, because Foundation gets it wrong"
            return DateError(.unsupportedSystem, "\(cause); \(choices)")
        }

        let remedy = key.nearest(in: names).map { "did you mean \($0)?" } ?? choices
        return DateError(.unsupportedSystem, "unknown calendar system \(name.quoted); \(remedy)")
    }

    // MARK: Months

    /// Whether only the numbers of the years differ from the Gregorian calendar's.
    package var hasGregorianMonths: Bool {
        self == .gregorian || self == .buddhist || self == .japanese || self == .republicOfChina
    }

    package var hasLeapMonths: Bool { self == .hebrew || self == .chinese || self == .dangi }

    /// The highest number that a month can have.
    package var monthNumberCount: Int { self == .coptic || self == .ethiopic ? 13 : 12 }

    package var maxDaysInMonth: Int { hasGregorianMonths || self == .persian || self == .indian ? 31 : 30 }

    /// The mean length of a year in days.
    package var meanYear: Double {
        switch self {
        case .hebrew: meanCycle.days * 235 / 19
        case .chinese, .dangi: 365.2422
        default: meanCycle.days / Double(meanCycle.months) * Double(monthNumberCount)
        }
    }

    /// The shortest run of months whose length stays close to its mean.
    var meanCycle: (months: Int, days: Double) {
        switch self {
        case .gregorian, .buddhist, .japanese, .republicOfChina, .indian: (1, 365.2425 / 12)
        case .persian: (1, (365 + 8.0 / 33) / 12)
        case .coptic, .ethiopic: (13, 365.25)
        case .hebrew: (1, 29.5 + 793.0 / 25_920)
        case .chinese, .dangi, .islamic: (1, 29.530588)
        case .islamicCivil, .islamicTabular, .islamicUmmAlQura: (1, 10_631.0 / 360)
        }
    }

    func month(containing day: Day) -> Month.Extent {
        if hasGregorianMonths {
            let date = day.components
            return (day - (date.day - 1), Gregorian.dayCount(year: date.year, month: date.month))
        }
        return self == .hebrew ? Hebrew.month(containing: day).extent : foundationMonth(containing: day)
    }

    func label(of month: Month) -> Month.Label {
        if self == .hebrew {
            return Hebrew.month(containing: month.firstDay).label
        }
        guard hasGregorianMonths else { return foundationLabel(of: month) }

        let date = month.firstDay.components
        return Month.Label(year: self == .gregorian ? date.year : foundationLabel(of: month).year, number: date.month)
    }

    // MARK: Asking Foundation

    /// Made once, because a new calendar costs far more than a question to one.
    private static let calendars = Dictionary(
        uniqueKeysWithValues: allCases.map { system in
            var calendar = Calendar(identifier: system.identifier)
            calendar.timeZone = .gmt
            return (system, calendar)
        })

    /// Foundation's calendar for the system, in UTC.
    var calendar: Calendar { Self.calendars[self] ?? Calendar(identifier: identifier) }

    /// Foundation's ranges and intervals are wrong in some months, so it is only asked for the day of the month.
    private func foundationMonth(containing day: Day) -> Month.Extent {
        let first = firstDay(ofMonthContaining: day)
        let later = firstDay(ofMonthContaining: first + 31)

        // The jump may have passed over a short thirteenth month.
        let between = monthNumberCount == 13 ? firstDay(ofMonthContaining: later - 1) : first
        let next = between > first ? between : later
        return (first, max(next - first, day - first + 1))
    }

    private func foundationLabel(of month: Month) -> Month.Label {
        let parts = calendar.dateComponents([.year, .month], from: month.middleDay.noonUTC)
        return Month.Label(year: parts.year ?? 0, number: parts.month ?? 1, isLeap: parts.isLeapMonth ?? false)
    }

    private func firstDay(ofMonthContaining day: Day) -> Day {
        let number = calendar.component(.day, from: day.noonUTC)
        guard number < 1 else { return day - (min(number, 31) - 1) }

        // The Chinese calendars call a few thirtieth days "day 0" of the next month, such as 2057-09-28.
        let numberOfDayBefore = calendar.component(.day, from: (day - 1).noonUTC)
        return day - numberOfDayBefore.clamped(to: 0...30)
    }
}
