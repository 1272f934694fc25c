import CalDates
import CalSupport

/// The steps of a rule, numbered from 0: the days, weeks, months or years that its interval picks.
///
/// A rule that steps by less than a day is taken a day at a time.
struct RuleSteps: Sendable {
    /// A year of another system starts within this many days of where years of the mean length would.
    private static let yearStartDrift = 45

    private let frequency: RecurrenceRule.Frequency
    private let interval: Int
    private let origin: Day
    /// The month of step 0, for monthly and yearly rules. A yearly rule has the first month of its year.
    private let firstMonth: Month
    /// The Gregorian months from the year 0 to the start.
    private let gregorianMonths: Int

    init(_ rule: RecurrenceRule, start: Day, system: CalendarSystem) {
        frequency = rule.frequency.isWithinDay ? .daily : rule.frequency
        interval = rule.frequency.isWithinDay ? 1 : min(rule.boundedInterval, Day.limit)
        origin = frequency == .weekly ? start.startOfWeek(firstWeekday: rule.firstWeekday) : start

        let month = Month(containing: start, in: system)
        firstMonth = frequency == .yearly ? month.monthsOfYear[0] : month
        gregorianMonths = 12 * start.year + start.components.month - 1
    }

    /// About how many days one step has: what it costs to look at.
    var dayCount: Int {
        switch frequency {
        case .yearly: 366
        case .monthly: 31
        case .weekly: 7
        default: 1
        }
    }

    /// No step has more days than this, with those that a leap month or `SKIP` adds.
    var maxDays: Int {
        frequency.countsMonths ? 2 * dayCount : dayCount
    }

    /// The last step that starts on or before `day`. It may be one too many for a yearly rule in another system.
    func index(at day: Day) -> Int {
        units(until: day).floorDivided(by: interval)
    }

    /// The first step that can have an instance on a day for which ``index(at:)`` gave `index`.
    func earliestStep(reaching index: Int) -> Int {
        // `SKIP` can push an instance into the next step, and a year's index can be one too high.
        frequency.countsMonths ? index - 1 : index
    }

    /// The first day of a daily or weekly step.
    func firstDay(ofStep index: Int) -> Day {
        origin + index * interval * dayCount
    }

    /// Replaces `days` with those of a step that `pattern` allows.
    func fill(_ days: inout [Day], step index: Int, pattern: inout DayPattern) {
        days.removeAll(keepingCapacity: true)

        switch frequency {
        case .yearly where firstMonth.system == .gregorian:
            pattern.appendDays(ofGregorianYear: gregorianMonths.floorDivided(by: 12) + index * interval, to: &days)
        case .yearly:
            pattern.appendDays(ofYear: firstMonth.adding(years: index * interval).monthsOfYear, to: &days)
        case .monthly where firstMonth.system == .gregorian:
            let months = gregorianMonths + index * interval
            pattern.appendDays(of: Month(months.floorDivided(by: 12), months.modulo(12) + 1), to: &days)
        case .monthly:
            pattern.appendDays(of: firstMonth.advanced(by: index * interval), to: &days)
        default:
            let first = firstDay(ofStep: index)
            for offset in 0..<dayCount where pattern.allows(first + offset) {
                days.append(first + offset)
            }
        }
    }

    /// The whole days, weeks, months or years from the start of step 0 to `day`.
    private func units(until day: Day) -> Int {
        switch frequency {
        case .yearly where firstMonth.system == .gregorian:
            return day.year - origin.year
        case .yearly:
            let days = day - firstMonth.firstDay + Self.yearStartDrift
            return Int(flooring: Double(days) / firstMonth.system.meanYear, limit: Day.limit)
        case .monthly:
            return firstMonth.distance(to: Month(containing: day, in: firstMonth.system))
        default:
            return (day - origin).floorDivided(by: dayCount)
        }
    }
}
