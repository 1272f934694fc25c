import CalSupport

/// A month of a calendar system.
///
/// A month is known by its first day. Year and number are only labels: a Chinese leap month shares its number with
/// the month before it, and January 1989 lies in two Japanese eras.
///
/// ```swift
/// let month = Month(2014, 9)
/// month.dayCount      // 30
/// month.next.lastDay  // 2014-10-31
/// ```
public struct Month: Hashable, Strideable, Sendable {
    typealias Extent = (firstDay: Day, dayCount: Int)

    /// What its system calls a month.
    struct Label {
        let year: Int
        let number: Int
        var isLeap = false
    }

    /// The calendar system that the month belongs to.
    public let system: CalendarSystem
    /// The first day.
    public let firstDay: Day
    /// How many days the month has.
    public let dayCount: Int

    /// The Gregorian month with these numbers. `month` is held to 1...12.
    public init(_ year: Int, _ month: Int) {
        system = .gregorian
        firstDay = Day(year, month, 1)
        dayCount = Gregorian.dayCount(year: year.limited(to: Day.yearLimit), month: month.clamped(to: 1...12))
    }

    /// The month that holds `day`.
    public init(containing day: Day, in system: CalendarSystem = .gregorian) {
        self.system = system
        (firstDay, dayCount) = system.month(containing: day)
    }

    /// The last day.
    public var lastDay: Day { firstDay + (dayCount - 1) }

    /// All days of the month.
    public var days: ClosedRange<Day> { firstDay...lastDay }

    /// The following month.
    public var next: Month { Month(containing: firstDay + dayCount, in: system) }

    /// The preceding month.
    public var previous: Month { Month(containing: firstDay - 1, in: system) }

    /// The year as the system numbers it: within its era or cycle, if it has those.
    public var year: Int { system.label(of: self).year }

    /// The month's number, from 1. A leap month has the number of the month before it, so Adar I is leap month 5.
    public var number: Int { system.label(of: self).number }

    /// Whether the month is one that only leap years have.
    public var isLeap: Bool { system.label(of: self).isLeap }

    /// All months of this month's year, in order.
    public var monthsOfYear: [Month] {
        if system.hasGregorianMonths {
            let year = firstDay.year
            return (1...12).map { Month(containing: Day(year, $0, 1), in: system) }
        }

        let maxMonths = 13
        var months = [self]
        while months.count < maxMonths, let first = months.first, !first.startsYear {
            months.insert(first.previous, at: 0)
        }
        while months.count < maxMonths, let next = months.last?.next, !next.startsYear {
            months.append(next)
        }
        return months
    }

    private var startsYear: Bool {
        let label = system.label(of: self)
        return label.number == 1 && !label.isLeap
    }

    /// The day with that number, or the nearest one that the month has.
    public func day(_ number: Int) -> Day {
        firstDay + (number.clamped(to: 1...dayCount) - 1)
    }

    /// The number that `day` has in this month, from 1.
    package func number(of day: Day) -> Int {
        day - firstDay + 1
    }

    /// The day to jump from or to ask Foundation about, where an error of a few days stays within the month.
    var middleDay: Day { firstDay + dayCount / 2 }

    /// How many weeks the month touches: the rows of its grid.
    public func weekCount(firstWeekday: Weekday) -> Int {
        (firstWeekday.days(until: firstDay.weekday) + dayCount).ceilDivided(by: 7)
    }

    /// The month that many months later, or earlier if `count` is negative.
    public func advanced(by count: Int) -> Month {
        // Whole cycles have a steady mean length, so a jump into the middle of a month cannot miss.
        let cycle = system.meanCycle
        let count = count.limited(to: Day.limit / 31)
        let cycleCount = count.floorDivided(by: cycle.months)
        let jump = Int((Double(cycleCount) * cycle.days).rounded())

        var month = Month(containing: middleDay + jump, in: system)
        for _ in 0..<count.modulo(cycle.months) {
            month = month.next
        }
        return month
    }

    /// The months from this month to `other`.
    public func distance(to other: Month) -> Int {
        let cycle = system.meanCycle
        let target = Month(containing: other.firstDay, in: system)
        let cycleCount = Double(target.firstDay - firstDay) / cycle.days
        let estimate = Int((cycleCount * Double(cycle.months)).rounded())
        return [estimate, estimate - 1, estimate + 1].first { advanced(by: $0) == target } ?? estimate
    }

    /// The same month of a later or earlier year. A leap month that the year lacks becomes the month of its name.
    public func adding(years: Int) -> Month {
        let middleOfYear = monthsOfYear[0].firstDay + 180
        let jump = Int(Double(years.limited(to: Day.yearLimit)) * system.meanYear)
        return counterpart(in: Month(containing: middleOfYear + jump, in: system).monthsOfYear)
    }

    /// The month among `months` that has this month's name.
    package func counterpart(in months: [Month]) -> Month {
        let label = system.label(of: self)
        if let namesake = months.first(where: { $0.number == label.number && $0.isLeap == label.isLeap }) {
            return namesake
        }

        // Adar I becomes Adar, which follows it; a Chinese leap month becomes the month that it repeats.
        let number = label.isLeap && system == .hebrew ? label.number + 1 : label.number
        return months.first { $0.number == number } ?? self
    }

    /// Whether two months are the same month of the same system.
    public static func == (first: Month, second: Month) -> Bool {
        first.firstDay == second.firstDay && first.system == second.system
    }

    /// Whether the first month starts before the second.
    public static func < (first: Month, second: Month) -> Bool { first.firstDay < second.firstDay }
}

extension Month: Codable, CustomStringConvertible {
    private enum CodingKeys: CodingKey { case system, firstDay }

    /// Decodes a month from its system and first day.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let system = try container.decode(CalendarSystem.self, forKey: .system)
        self.init(containing: try container.decode(Day.self, forKey: .firstDay), in: system)
    }

    /// `2014-09` for a Gregorian month, and `hebrew 5775-01` for others, with `L` after a leap month.
    public var description: String {
        let numbers = "\(year.padded(to: 4))-\(number.padded(to: 2))\(isLeap ? "L" : "")"
        return system == .gregorian ? numbers : "\(system) \(numbers)"
    }
}
