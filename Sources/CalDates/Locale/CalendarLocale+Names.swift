import CalSupport
import Foundation

extension CalendarLocale {
    /// How much of a name to give.
    public enum NameLength: Hashable, Sendable {
        /// "M".
        case narrow
        /// "Mo".
        case short
        /// "Mon".
        case abbreviated
        /// "Monday".
        case full
    }

    /// The name of a weekday.
    public func name(of weekday: Weekday, length: NameLength = .full) -> String {
        let (pattern, letters) =
            switch length {
            case .narrow: ("ccccc", 1)
            case .short: ("cccccc", 2)
            case .abbreviated: ("ccc", 3)
            case .full: ("cccc", 9)
            }
        guard let formatters else { return String(weekday.englishName.prefix(letters)) }
        let day = Day(2014, 9, 6) + weekday.rawValue
        let name = formatters.text(.pattern(pattern), day.noonUTC, in: .gregorian)
        return length == .short && name.hasSuffix(".") ? String(name.dropLast()) : name
    }

    /// The name of a month without its year: "September".
    public func name(of month: Month) -> String {
        if formatters == nil, month.system.hasGregorianMonths { return EnglishNames.months[month.number - 1] }
        return text(.template("LLLL"), month)
    }

    /// A month with its year, and its era where that matters: "September 2014".
    public func title(of month: Month) -> String {
        if formatters == nil, month.system == .gregorian { return "\(name(of: month)) \(month.year)" }
        return text(.template("yMMMM"), month)
    }

    /// The year that a month is in: "2014", "Heisei 26".
    public func yearTitle(of month: Month) -> String {
        formatters == nil && month.system == .gregorian ? String(month.year) : text(.template("y"), month)
    }

    /// The year that a day is in. A Japanese era can begin in the middle of a month.
    package func yearTitle(on day: Day, in system: CalendarSystem) -> String {
        guard system == .japanese else { return yearTitle(of: Month(containing: day, in: system)) }
        return (formatters ?? .english).text(.template("y"), day.noonUTC, in: system)
    }

    /// A day in full: "Tuesday 2 September 2014".
    public func title(of day: Day) -> String {
        guard let formatters else { return "\(day.weekday.englishName) \(EnglishNames.name(of: day))" }
        return formatters.text(.template("yMMMMEEEEd"), day.gregorianStandIn, in: .gregorian, trueYear: day.year)
    }

    /// A day in short, without its year: "Tue 2 Sep".
    public func shortTitle(of day: Day, in system: CalendarSystem = .gregorian) -> String {
        guard system.hasGregorianMonths else {
            let month = Month(containing: day, in: system)
            let number = day - month.firstDay + 1
            return "\(name(of: day.weekday, length: .abbreviated)) \(number) \(text(.template("LLL"), month))"
        }
        if let formatters { return formatters.text(.template("MMMEd"), day.gregorianStandIn, in: .gregorian) }
        let (_, month, number) = day.components
        return "\(day.weekday.englishName.prefix(3)) \(number) \(EnglishNames.months[month - 1].prefix(3))"
    }

    /// A time of day: "21:30", or "9:30pm" where the clock has 12 hours.
    public func clockTime(_ time: WallTime) -> String {
        if uses24HourClock { return time.hourAndMinute }
        let period = dayPeriod(isAfternoon: time.hour >= 12)
        let clock = "\((time.hour + 11) % 12 + 1):\(time.minute.padded(to: 2))"
        return ["am", "pm"].contains(period.lowercased()) ? clock + period.lowercased() : "\(clock) \(period)"
    }

    /// "AM" or "PM".
    package func dayPeriod(isAfternoon: Bool) -> String {
        formatters?.dayPeriods[isAfternoon ? 1 : 0] ?? (isAfternoon ? "PM" : "AM")
    }

    /// The locale's date format for a template such as `yMMMMd`, or `nil` for the POSIX locale.
    package func pattern(forTemplate template: String, in system: CalendarSystem) -> String? {
        formatters?.pattern(forTemplate: template, in: system)
    }

    private func text(_ format: Formatters.Format, _ month: Month) -> String {
        let formatters = formatters ?? .english
        guard month.system == .gregorian else {
            return formatters.text(format, month.middleDay.noonUTC, in: month.system)
        }
        return formatters.text(format, month.middleDay.gregorianStandIn, in: .gregorian, trueYear: month.year)
    }
}

extension Day {
    /// The same date and weekday in a year that Foundation does not take for Julian: the calendar repeats in 400.
    fileprivate var gregorianStandIn: Date {
        (year > 1582 ? self : self + 146_097 * (2000 - year).ceilDivided(by: 400)).noonUTC
    }
}
