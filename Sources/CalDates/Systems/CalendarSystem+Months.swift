/// How each system divides days into months.
extension CalendarSystem {
    /// Whether only the numbers of the years differ from the Gregorian calendar's.
    package var hasGregorianMonths: Bool {
        self == .gregorian || self == .buddhist || self == .japanese || self == .republicOfChina
    }

    package var hasLeapMonths: Bool { self == .hebrew || self == .chinese || self == .dangi }

    /// The highest number that a month can have.
    package var monthNumberCount: Int {
        switch self {
        case .coptic, .ethiopic: 13
        default: 12
        }
    }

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

    func month(containing day: Day) -> MonthExtent {
        if hasGregorianMonths {
            let date = day.components
            let dayCount = Gregorian.dayCount(year: date.year, month: date.month)
            return MonthExtent(firstDay: day - (date.day - 1), dayCount: dayCount)
        }
        if self == .hebrew {
            return Hebrew.month(containing: day).extent
        }
        return FoundationMonths(self).month(containing: day)
    }

    func label(of month: Month) -> MonthLabel {
        if self == .hebrew {
            return Hebrew.month(containing: month.firstDay).label
        }
        guard hasGregorianMonths else { return FoundationMonths(self).label(of: month) }

        let date = month.firstDay.components
        var year = date.year
        if self != .gregorian {
            year = FoundationMonths(self).label(of: month).year
        }
        return MonthLabel(year: year, number: date.month, isLeap: false)
    }
}

/// Which days a month has.
struct MonthExtent {
    let firstDay: Day
    let dayCount: Int
}

/// What a system calls a month.
struct MonthLabel {
    let year: Int
    let number: Int
    let isLeap: Bool
}
