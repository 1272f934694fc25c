import CalDates
import CalSupport

/// Numbers the years of a system without a break, which their own numbers do not do across eras and cycles.
struct YearScale: Hashable, Sendable {
    private static let anchorDay: Day = Day(2000, 7, 1)
    /// These start their count again with each era or cycle, so their years go by the Gregorian numbers.
    private static let restartingSystems: [CalendarSystem] = [.japanese, .chinese, .dangi]
    private static let daysToMiddleOfYear: Int = 180

    /// The first month of the year from which the others are counted.
    private let anchor: Month
    private let anchorNumber: Int
    /// The years that hold a supported day.
    private(set) var numbers: ClosedRange<Int> = 0...0

    init(_ system: CalendarSystem) {
        anchor = Month(containing: Self.anchorDay, in: system).monthsOfYear[0]
        if Self.restartingSystems.contains(system) {
            anchorNumber = Self.anchorDay.year
        } else {
            anchorNumber = anchor.year
        }
        numbers = number(containing: Day.supported.lowerBound)...number(containing: Day.supported.upperBound)
    }

    func number(startingWith first: Month) -> Int {
        let yearsFromAnchor = Double(first.firstDay - anchor.firstDay) / anchor.system.meanYear
        return anchorNumber + Int(yearsFromAnchor.rounded())
    }

    /// A month well inside the year, which the drift of the new year cannot move out of it.
    func middle(of number: Int) -> Month {
        let daysFromAnchor = Int(Double(number - anchorNumber) * anchor.system.meanYear)
        return Month(containing: anchor.firstDay + Self.daysToMiddleOfYear + daysFromAnchor, in: anchor.system)
    }

    private func number(containing day: Day) -> Int {
        let firstMonth = Month(containing: day, in: anchor.system).monthsOfYear[0]
        return number(startingWith: firstMonth)
    }
}
