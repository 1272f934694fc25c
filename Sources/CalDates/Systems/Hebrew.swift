import CalSupport

/// The Hebrew calendar in integers, because Foundation's starts the year 5807 a day late.
enum Hebrew {
    /// The calendar measures time in parts, and a day from 18:00.
    private static let partsInHour = 1080
    private static let partsInDay = 24 * partsInHour
    private static let partsInMonth = 29 * partsInDay + 12 * partsInHour + 793
    /// The Monday on which year 1 began, in days from 1970, and the time of that day's new moon.
    private static let epoch = -2_092_590
    private static let firstNewMoon = 5 * partsInHour + 204
    /// Where Adar I stands among the months of a leap year.
    private static let leapMonthIndex = 5

    static func month(containing day: Day) -> (extent: Month.Extent, label: Month.Label) {
        let year = year(containing: day)
        let lengths = monthLengths(in: year)

        var first = newYear(year)
        var index = 0
        while index < lengths.count - 1, first + lengths[index] <= day.number {
            first += lengths[index]
            index += 1
        }
        return ((Day(number: first), lengths[index]), label(ofMonth: index, in: year))
    }

    private static func year(containing day: Day) -> Int {
        let meanYearsPassed = Double(day.number - epoch) / CalendarSystem.hebrew.meanYear
        var year = Int(meanYearsPassed.rounded(.down)) + 2
        while newYear(year) > day.number {
            year -= 1
        }
        return year
    }

    private static func monthLengths(in year: Int) -> [Int] {
        var lengths = [30, 29, 30, 29, 30, 29, 30, 29, 30, 29, 30, 29]
        if isLeap(year) {
            lengths.insert(30, at: leapMonthIndex)
        }

        // Heshvan gains a day in a year of 355 or 385, and Kislev loses one in a year of 353 or 383.
        switch (newYear(year + 1) - newYear(year)) % 10 {
        case 5: lengths[1] += 1
        case 3: lengths[2] -= 1
        default: break
        }
        return lengths
    }

    /// Adar I has the number of the month before it, so that the others keep theirs in every year.
    private static func label(ofMonth index: Int, in year: Int) -> Month.Label {
        guard isLeap(year), index >= leapMonthIndex else { return Month.Label(year: year, number: index + 1) }
        return Month.Label(year: year, number: index, isLeap: index == leapMonthIndex)
    }

    /// Seven years in every nineteen are leap years.
    private static func isLeap(_ year: Int) -> Bool {
        (7 * year + 1).modulo(19) < 7
    }

    /// 1 Tishri: the day of the mean new moon, put off by the four rules of postponement.
    private static func newYear(_ year: Int) -> Int {
        let monthsPassed = (235 * year - 234).floorDivided(by: 19)
        let newMoon = firstNewMoon + monthsPassed * partsInMonth
        var day = Day(number: epoch + newMoon.floorDivided(by: partsInDay))
        let time = newMoon.modulo(partsInDay)

        let isAfterNoon = time >= 18 * partsInHour
        let yearWouldBeTooLong = day.weekday == .tuesday && time >= 9 * partsInHour + 204 && !isLeap(year)
        let lastYearWouldBeTooShort = day.weekday == .monday && time >= 15 * partsInHour + 589 && isLeap(year - 1)
        if isAfterNoon || yearWouldBeTooLong || lastYearWouldBeTooShort {
            day = day + 1
        }

        switch day.weekday {
        case .sunday, .wednesday, .friday: return day.number + 1
        default: return day.number
        }
    }
}
