import CalKit
import CalSupport

extension Context {
    private static let defaultDayCount: Int = 7

    var dates: DateParser {
        get throws { try DateParser(now: now, zone: zone, locale: locale, zones: zones) }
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

    /// The whole days that an option names.
    func days(of option: Option) throws -> ClosedRange<Day>? {
        guard arguments.has(option), let span = try arguments.value(of: option, dates.span) else { return nil }
        guard span.start == nil else { throw Failure.usage("\(option.flag) takes whole days here; leave the time out") }
        return span.days
    }

    /// The span that the operands, or `--from` and `--to`, choose. The default is seven days from today.
    func chosenSpan() throws -> DateParser.Span {
        let dates = try dates
        if !arguments.operands.isEmpty {
            guard !arguments.has(.from), !arguments.has(.to) else {
                throw Failure.usage("give either a day, month or year, or --from and --to, but not both")
            }
            return try dates.span(arguments.joinedOperands)
        }

        var span = try arguments.value(of: .from, dates.span) ?? DateParser.Span(days: dates.today...dates.today)
        if let whole = try arguments.value(of: .to, { try dates.span(from: span, to: $0) }) {
            return whole
        }
        guard span.end == nil else { return span }

        // `--from 2014-09` alone covers at least that month.
        let first = span.days.lowerBound
        let last = max(first + (Self.defaultDayCount - 1), span.days.upperBound)
        span.days = try days(from: first, to: last.clamped(to: Day.supported))
        return span
    }

    func days(from first: Day, to last: Day) throws(Failure) -> ClosedRange<Day> {
        guard first <= last else {
            throw .usage("the last day, \(last), is before the first, \(first); check --from and --to")
        }
        return first...last
    }
}
