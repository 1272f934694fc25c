import CalSupport

/// The proleptic Gregorian calendar in integers. Foundation's is slower, and turns Julian before 1582.
///
/// Years are counted from March here, so that the leap day is the last day of a year and the lengths of the months
/// repeat every five months, or 153 days.
package enum Gregorian {
    private static let daysFromMarchOfYearZeroTo1970 = 719_468
    /// The calendar repeats after that, weekdays included.
    static let daysIn400Years = 146_097

    package static func isLeap(year: Int) -> Bool {
        year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    }

    package static func dayCount(year: Int, month: Int) -> Int {
        switch month {
        case 2: isLeap(year: year) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }

    package static func dayNumber(year: Int, month: Int, day: Int) -> Int {
        let (marchYear, monthsAfterMarch) = month < 3 ? (year - 1, month + 9) : (year, month - 3)
        return firstOfMarch(marchYear) + daysBefore(monthsAfterMarch) + day - 1
    }

    package static func components(dayNumber: Int) -> (year: Int, month: Int, day: Int) {
        // The mean year gives the right year or, near its start, the one after.
        var marchYear = ((dayNumber + daysFromMarchOfYearZeroTo1970 + 2) * 400).floorDivided(by: daysIn400Years)
        if firstOfMarch(marchYear) > dayNumber {
            marchYear -= 1
        }

        let dayOfYear = dayNumber - firstOfMarch(marchYear)
        let monthsAfterMarch = (5 * dayOfYear + 2) / 153
        let day = dayOfYear - daysBefore(monthsAfterMarch) + 1

        let month = monthsAfterMarch + 3
        return month > 12 ? (marchYear + 1, month - 12, day) : (marchYear, month, day)
    }

    private static func firstOfMarch(_ year: Int) -> Int {
        let leapDays = year.floorDivided(by: 4) - year.floorDivided(by: 100) + year.floorDivided(by: 400)
        return 365 * year + leapDays - daysFromMarchOfYearZeroTo1970
    }

    private static func daysBefore(_ monthsAfterMarch: Int) -> Int {
        (153 * monthsAfterMarch + 2) / 5
    }
}
