import CalKit
import CalSupport
import CalTerminal

/// Lets a day or a range of days be chosen in the month grid.
struct GridPick {
    private struct InitialDays {
        let start: Day
        var end: Day?
    }

    let picksRange: Bool
    let context: Context

    /// The choice in ISO 8601, or `nil` if it was cancelled.
    func choose() throws -> String? {
        let dates = try context.dates
        let limits = try limits()
        let initial = try context.arguments.value(of: .initial) { try initialDays($0, dates: dates) }

        let screen = try DayScreen(
            start: initial?.start ?? dates.today,
            end: initial?.end,
            picksRange: picksRange,
            limits: limits,
            system: context.system,
            source: context.source,
            presentation: context.presentation
        )

        guard let days = try context.run(picker: screen)?.choice else { return nil }
        guard picksRange else { return days.lowerBound.description }
        return "\(days.lowerBound)/\(days.upperBound)"
    }

    /// A minimum after the maximum sets no limits.
    private func limits() throws -> SelectionLimits {
        let first = try context.days(of: .minimum)?.lowerBound ?? Day.supported.lowerBound
        let last = try context.days(of: .maximum)?.upperBound ?? Day.supported.upperBound
        guard first <= last else { return SelectionLimits() }
        return SelectionLimits(minimum: first, maximum: last)
    }

    private func initialDays(_ text: String, dates: DateParser) throws -> InitialDays {
        // A single day may have slashes too, but then it has two.
        let ends = text.fields(separatedBy: "/")
        guard picksRange, ends.count == 2 else { return InitialDays(start: try dates.period(text).days.lowerBound) }
        return InitialDays(start: try dates.day(ends[0]), end: try dates.day(ends[1]))
    }
}
