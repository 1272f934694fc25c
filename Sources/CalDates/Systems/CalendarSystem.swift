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
    private static let unsupportedNames: [String] = [
        "ethiopic-amete-alem", "ethiopicametealem", "ethioaa", "vietnamese", "bangla", "tamil", "vikram",
    ]

    /// The system with that CLDR or Foundation name, in any case.
    public init(name: String) throws(DateError) {
        let key = name.lowercased()
        let aliases: [String: CalendarSystem] = [
            "gregory": .gregorian, "iso8601": .gregorian, "republicofchina": .republicOfChina,
            "islamiccivil": .islamicCivil, "islamicc": .islamicCivil, "islamictabular": .islamicTabular,
            "islamic-tabular": .islamicTabular, "islamicummalqura": .islamicUmmAlQura,
            "ethiopicametemihret": .ethiopic,
        ]
        if let system = Self(rawValue: key) ?? aliases[key] {
            self = system
            return
        }
        let names = Self.allCases.map(\.rawValue)
        if Self.unsupportedNames.contains(key) {
            throw DateError(
                .unsupportedSystem,
                "the \(name) calendar is not supported, because Foundation gets it wrong; use \(names.listed("or"))")
        }
        let remedy = key.nearest(in: names).map { "did you mean \($0)?" } ?? "use \(names.listed("or"))"
        throw DateError(.unsupportedSystem, "unknown calendar system \(name.quoted); \(remedy)")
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

    /// Whether only the numbers of the years differ from the Gregorian calendar's.
    package var hasGregorianMonths: Bool {
        self == .gregorian || self == .buddhist || self == .japanese || self == .republicOfChina
    }

    package var hasLeapMonths: Bool { self == .hebrew || self == .chinese || self == .dangi }

    /// The highest number that a month can have.
    package var monthNumberCount: Int { self == .coptic || self == .ethiopic ? 13 : 12 }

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

    func month(containing day: Day) -> (firstDay: Day, dayCount: Int) {
        if hasGregorianMonths {
            let (year, month, dayOfMonth) = day.components
            return (day - (dayOfMonth - 1), Gregorian.dayCount(year: year, month: month))
        }
        guard self == .hebrew else { return FoundationMonths(self).month(containing: day) }
        let month = Hebrew.month(containing: day)
        return (month.firstDay, month.dayCount)
    }

    func label(of month: Month) -> MonthLabel {
        if self == .hebrew { return Hebrew.month(containing: month.firstDay).label }
        guard hasGregorianMonths else { return FoundationMonths(self).label(of: month) }
        let (year, number, _) = month.firstDay.components
        let yearOfEra = self == .gregorian ? year : FoundationMonths(self).label(of: month).year
        return MonthLabel(year: yearOfEra, number: number, isLeap: false)
    }
}

/// What a system calls a month.
struct MonthLabel {
    let year: Int
    let number: Int
    let isLeap: Bool
}
