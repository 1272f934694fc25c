import CalKit
import CalSupport

extension Context {
    var dates: DateParser {
        get throws { DateParser(today: try today) }
    }

    /// The operands as one day, month or year, so that `sep 2014` needs no quotes.
    func operandPeriod() throws -> DateParser.Period? {
        arguments.operands.isEmpty ? nil : try dates.period(arguments.operands.joined(separator: " "))
    }

    /// The first day of `--from` and the last of `--to`.
    func bounds() throws -> (first: Day?, last: Day?) {
        guard arguments.has(.from) || arguments.has(.to) else { return (nil, nil) }
        let dates = try dates
        return (
            try arguments.value(of: .from, dates.period)?.days.lowerBound,
            try arguments.value(of: .to, dates.period)?.days.upperBound
        )
    }

    /// The days that a bare period, or `--from` and `--to`, choose. The default is seven days from today.
    func chosenDays() throws -> ClosedRange<Day> {
        let (from, to) = try bounds()
        if let period = try operandPeriod() {
            guard from == nil, to == nil else {
                throw Failure.usage("give either a day, month or year, or --from and --to, but not both")
            }
            return period.days
        }
        let first = try from ?? today
        // `--from 2014-09` alone covers at least that month.
        let endOfFrom = try arguments.value(of: .from, dates.period)?.days.upperBound ?? first
        return try days(from: first, to: to ?? max(first + 6, endOfFrom).clamped(to: Day.supported))
    }

    func days(from first: Day, to last: Day) throws(Failure) -> ClosedRange<Day> {
        guard first <= last else {
            throw .usage("the last day, \(last), is before the first, \(first); check --from and --to")
        }
        return first...last
    }

    /// The operands as one day, or else today.
    func operandDay() throws -> Day {
        try arguments.operands.isEmpty ? today : dates.day(arguments.operands.joined(separator: " "))
    }
}
