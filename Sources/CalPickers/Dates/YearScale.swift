import CalDates
import CalSupport

/// Numbers the years of a system without a break, which their own numbers do not do across eras and cycles.
struct YearScale: Hashable, Sendable {
    private let anchor: Month
    private let anchorNumber: Int

    init(_ system: CalendarSystem) {
        anchor = Month(containing: Day(2000, 7, 1), in: system).monthsOfYear[0]
        anchorNumber = [.japanese, .chinese, .dangi].contains(system) ? 2000 : anchor.year
    }

    /// The years that hold a supported day.
    var numbers: ClosedRange<Int> {
        number(containing: Day.supported.lowerBound)...number(containing: Day.supported.upperBound)
    }

    func number(startingWith first: Month) -> Int {
        anchorNumber + Int((Double(first.firstDay - anchor.firstDay) / anchor.system.meanYear).rounded())
    }

    /// A month well inside the year, which the drift of the new year cannot move out of it.
    func middle(of number: Int) -> Month {
        let days = Int(Double(number - anchorNumber) * anchor.system.meanYear)
        return Month(containing: anchor.firstDay + 180 + days, in: anchor.system)
    }

    private func number(containing day: Day) -> Int {
        number(startingWith: Month(containing: day, in: anchor.system).monthsOfYear[0])
    }
}
