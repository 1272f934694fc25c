import CalSupport

/// The Hebrew calendar in integers, because Foundation's starts the year 5807 a day late.
enum Hebrew {
    private static let partsInDay: Int = 24 * 1080
    private static let partsInMonth: Int = 29 * partsInDay + 12 * 1080 + 793
    /// The Monday on which year 1 began, in days from 1970.
    private static let epoch: Int = -2_092_590

    static func month(containing day: Day) -> (firstDay: Day, dayCount: Int, label: MonthLabel) {
        var year = Int((Double(day.number - epoch) / CalendarSystem.hebrew.meanYear).rounded(.down)) + 2
        while newYear(year) > day.number { year -= 1 }
        var first = newYear(year)
        let length = newYear(year + 1) - first
        // Heshvan gains a day in a long year, and Kislev loses one in a short year.
        let heshvan = length % 10 == 5 ? 30 : 29
        let kislev = length % 10 == 3 ? 29 : 30
        let hasLeapMonth = isLeap(year)
        let lengths = [30, heshvan, kislev, 29, 30] + (hasLeapMonth ? [30] : []) + [29, 30, 29, 30, 29, 30, 29]
        var index = 0
        while index < lengths.count - 1, first + lengths[index] <= day.number {
            first += lengths[index]
            index += 1
        }
        let number = hasLeapMonth && index >= 5 ? index : index + 1
        let label = MonthLabel(year: year, number: number, isLeap: hasLeapMonth && index == 5)
        return (Day(number: first), lengths[index], label)
    }

    private static func isLeap(_ year: Int) -> Bool {
        (7 * year + 1).modulo(19) < 7
    }

    /// 1 Tishri: the day of the mean new moon, put off by the four rules of postponement.
    private static func newYear(_ year: Int) -> Int {
        let newMoon = 5 * 1080 + 204 + (235 * year - 234).floorDivided(by: 19) * partsInMonth
        var day = Day(number: epoch + newMoon.floorDivided(by: partsInDay))
        let time = newMoon.modulo(partsInDay)
        let isAfterNoon = time >= 18 * 1080
        let yearWouldBeTooLong = day.weekday == .tuesday && time >= 9 * 1080 + 204 && !isLeap(year)
        let lastYearWouldBeTooShort = day.weekday == .monday && time >= 15 * 1080 + 589 && isLeap(year - 1)
        if isAfterNoon || yearWouldBeTooLong || lastYearWouldBeTooShort { day = day + 1 }
        return day.number + ([.sunday, .wednesday, .friday].contains(day.weekday) ? 1 : 0)
    }
}
