import CalKit
import CalSupport

extension Context {
    private static let defaultDayCount: Int = 7

    var dates: DateParser {
        get throws { DateParser(today: try today) }
    }

    /// The operands as one day, month or year.
    func operandPeriod() throws -> DateParser.Period? {
        guard !arguments.operands.isEmpty else { return nil }
        return try dates.period(arguments.joinedOperands)
    }

    /// The operands as one day, or else today.
    func operandDay() throws -> Day {
        guard !arguments.operands.isEmpty else { return try today }
        return try dates.day(arguments.joinedOperands)
    }

    /// The days of the day, month or year that an option names.
    func days(of option: Option) throws -> ClosedRange<Day>? {
        guard arguments.has(option) else { return nil }
        return try arguments.value(of: option, dates.period)?.days
    }

    /// The days that a bare period, or `--from` and `--to`, choose. The default is seven days from today.
    func chosenDays() throws -> ClosedRange<Day> {
        let from = try days(of: .from)
        let to = try days(of: .to)

        if let period = try operandPeriod() {
            guard from == nil, to == nil else {
                throw Failure.usage("give either a day, month or year, or --from and --to, but not both")
            }
            return period.days
        }

        let first = try from?.lowerBound ?? today
        if let to {
            return try days(from: first, to: to.upperBound)
        }

        // `--from 2014-09` alone covers at least that month.
        let defaultLast = first + (Self.defaultDayCount - 1)
        let last = max(defaultLast, from?.upperBound ?? first)
        return try days(from: first, to: last.clamped(to: Day.supported))
    }

    func days(from first: Day, to last: Day) throws(Failure) -> ClosedRange<Day> {
        guard first <= last else {
            throw .usage("the last day, \(last), is before the first, \(first); check --from and --to")
        }
        return first...last
    }
}
