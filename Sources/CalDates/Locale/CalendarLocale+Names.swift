import CalSupport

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
        guard let formatters else { return String(weekday.englishName.prefix(length.englishLetterCount)) }

        let anySaturday = Day(2014, 9, 6)
        let day = anySaturday + weekday.rawValue
        var name = formatters.text(.pattern(length.weekdayPattern), day)
        if length == .short, name.hasSuffix(".") {
            name.removeLast()
        }
        return name
    }

    /// The name of a month without its year: "September".
    public func name(of month: Month) -> String {
        if formatters == nil, month.system.hasGregorianMonths {
            return EnglishNames.months[month.number - 1]
        }
        return text(.template("LLLL"), month)
    }

    /// A month with its year, and its era where that matters: "September 2014".
    public func title(of month: Month) -> String {
        if formatters == nil, month.system == .gregorian {
            return "\(name(of: month)) \(month.year)"
        }
        return text(.template("yMMMM"), month)
    }

    /// The year that a month is in: "2014", "Heisei 26".
    public func yearTitle(of month: Month) -> String {
        if formatters == nil, month.system == .gregorian {
            return String(month.year)
        }
        return text(.template("y"), month)
    }

    /// The year that a day is in. A Japanese era can begin in the middle of a month.
    package func yearTitle(on day: Day, in system: CalendarSystem) -> String {
        guard system == .japanese else { return yearTitle(of: Month(containing: day, in: system)) }
        return (formatters ?? .english).text(.template("y"), day, in: system)
    }

    /// A day in full: "Tuesday 2 September 2014".
    public func title(of day: Day) -> String {
        guard let formatters else { return "\(day.weekday.englishName) \(EnglishNames.name(of: day))" }
        return formatters.text(.template("yMMMMEEEEd"), day)
    }

    /// One day in full, or several in short: "1 Sep – 7 Sep 2014".
    public func title(of days: ClosedRange<Day>) -> String {
        let last = days.upperBound
        guard days.count > 1 else { return title(of: last) }
        let end = formatters?.text(.template("yMMMd"), last) ?? "\(dayAndMonth(of: last)) \(last.year)"
        return "\(dayAndMonth(of: days.lowerBound)) – \(end)"
    }

    /// A day in short, without its year: "Tue 2 Sep".
    public func shortTitle(of day: Day, in system: CalendarSystem = .gregorian) -> String {
        guard system.hasGregorianMonths else {
            let month = Month(containing: day, in: system)
            let weekday = name(of: day.weekday, length: .abbreviated)
            return "\(weekday) \(month.number(of: day)) \(text(.template("LLL"), month))"
        }

        guard let formatters else { return "\(name(of: day.weekday, length: .abbreviated)) \(dayAndMonth(of: day))" }
        return formatters.text(.template("MMMEd"), day)
    }

    /// A Gregorian day without its weekday and year: "2 Sep".
    package func dayAndMonth(of day: Day) -> String {
        guard let formatters else { return "\(day.components.day) \(name(of: day.month).prefix(3))" }
        return formatters.text(.template("MMMd"), day)
    }

    /// Where a month of another system lies in the Gregorian calendar: "27 Aug – 24 Sep 2014".
    package func gregorianTitle(of month: Month) -> String? {
        guard month.system != .gregorian else { return nil }
        guard !month.system.hasGregorianMonths else { return title(of: Month(containing: month.firstDay)) }

        return title(of: month.days)
    }

    /// A time of day as the locale writes it: "21:30", "21.30", "9:30pm" or "오후 9:30".
    ///
    /// On a clock of 24 hours, the hour always has two digits.
    public func clockTime(_ time: WallTime) -> String {
        guard let formatters else { return uses24HourClock ? time.hourAndMinute : ClockPattern.posix.text(for: time) }
        return formatters.clock(has24Hours: uses24HourClock).text(for: time)
    }

    /// "AM" or "PM".
    package func dayPeriod(isAfternoon: Bool) -> String {
        let names = formatters?.dayPeriods ?? ["AM", "PM"]
        return names[isAfternoon ? 1 : 0]
    }

    /// The locale's date format for a template such as `yMMMMd`, or `nil` for the POSIX locale.
    package func pattern(forTemplate template: String, in system: CalendarSystem) -> String? {
        formatters?.pattern(forTemplate: template, in: system)
    }

    private func text(_ format: Formatters.Format, _ month: Month) -> String {
        (formatters ?? .english).text(format, month.middleDay, in: month.system)
    }
}

extension CalendarLocale.NameLength {
    fileprivate var weekdayPattern: String {
        switch self {
        case .narrow: "ccccc"
        case .short: "cccccc"
        case .abbreviated: "ccc"
        case .full: "cccc"
        }
    }

    fileprivate var englishLetterCount: Int {
        switch self {
        case .narrow: 1
        case .short: 2
        case .abbreviated: 3
        case .full: .max
        }
    }
}

/// The names that typed dates, rules in words and the POSIX locale share.
package enum EnglishNames {
    package static let weekdays = [
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    ]
    package static let months = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
        "November", "December",
    ]

    /// The number, from 1, of the month whose name starts with `word`, which needs at least three letters.
    package static func month(named word: String) -> Int? {
        position(of: word, in: months, minLetters: 3)
    }

    /// The number of `5` or `5th`.
    package static func number(_ word: String) -> Int? {
        let digits = word.utf8.prefix(while: \.isDigit)
        return ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) ? Int(digits: digits) : nil
    }

    /// The position, from 1, of the name that starts with `word`.
    static func position(of word: String, in names: [String], minLetters: Int) -> Int? {
        let word = word.lowercased()
        guard word.count >= minLetters else { return nil }
        return names.firstIndex { $0.lowercased().hasPrefix(word) }.map { $0 + 1 }
    }

    /// "2 September 2014".
    package static func name(of day: Day) -> String {
        let (year, month, number) = day.components
        return "\(number) \(months[month - 1]) \(year)"
    }
}
