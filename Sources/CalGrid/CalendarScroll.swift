import CalDates
import CalSupport
import Foundation

/// Months or weeks one below the other, from the year 1 to 9999. Each answer takes the same time in any year.
///
/// ```swift
/// let scroll = CalendarScroll(.months, size: CGSize(width: 350, height: 600))
/// let offset = scroll.offset(of: Month(2014, 9))
/// for row in scroll.rows(at: offset) { print(row.week.days, row.frame) }
/// ```
///
/// An offset is the distance in points from the start of 1970 to the top of the view, so it can be negative.
public struct CalendarScroll: Hashable, Sendable {
    /// What scrolls.
    public enum Unit: Hashable, Sendable {
        /// Each month under its title. Gregorian months have the rows that they need, and all others have six.
        case months
        /// Weeks without a break.
        case weeks
    }

    /// The Gregorian calendar repeats with its weekdays after this many months.
    private static let cycleMonths = 4800
    /// For each first weekday, the rows above each month of a cycle that starts in 1970, and then all its rows.
    private static let rowsAboveMonths: [[Int]] = {
        let months = Array(sequence(first: Month(1970, 1), next: \.next).prefix(cycleMonths))
        return Weekday.allCases.map { weekday in
            months.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.weekCount(firstWeekday: weekday)) }
        }
    }()

    /// What scrolls.
    public let unit: Unit
    /// The size of the view.
    public let size: CGSize
    /// The height of a week.
    public let rowHeight: CGFloat
    /// The height of a month's title.
    public let titleHeight: CGFloat

    private let options: MonthGrid.Options
    private let firstMonth: Month

    /// A view of `size` onto all months or weeks.
    public init(
        _ unit: Unit, size: CGSize, rowHeight: CGFloat = 44, titleHeight: CGFloat = 44,
        system: CalendarSystem = .gregorian, locale: CalendarLocale = .posix
    ) {
        self.unit = unit
        self.size = CGSize(width: size.width.held(to: .lengths), height: size.height.held(to: .lengths))
        self.rowHeight = max(1, rowHeight.held(to: .lengths))
        self.titleHeight = titleHeight.held(to: .lengths)
        options = MonthGrid.Options(locale: locale, showsAdjacentDays: false)
        firstMonth = Month(containing: Day(number: 0), in: system)
    }

    /// The offsets from the first month or week of the year 1 to the last of 9999.
    public var offsets: ClosedRange<CGFloat> {
        top(of: index(of: Day.supported.lowerBound))...top(of: index(of: Day.supported.upperBound))
    }

    /// The offset at which the row of `day` is at the top.
    public func offset(of day: Day) -> CGFloat {
        guard unit == .months else { return top(of: index(of: day)) }
        let firstDay = Month(containing: day, in: firstMonth.system).firstDay
        return top(of: index(of: day)) + titleHeight + rowHeight * CGFloat(week(of: day) - week(of: firstDay))
    }

    /// The offset at which `month` begins at the top, with its title if it has one.
    public func offset(of month: Month) -> CGFloat {
        top(of: index(of: month.firstDay))
    }

    /// The weeks that show at `offset`, in the view's coordinates.
    public func rows(at offset: CGFloat) -> [WeekFrame] {
        let rows = indices(at: offset).flatMap { index -> [WeekFrame] in
            let top = top(of: index) - offset
            guard unit == .months else {
                let day = Day(number: 0) + WeekGrid.dayCount * index
                let week = WeekGrid(containing: day, in: firstMonth.system, locale: options.locale)
                return [WeekFrame(week: week, frame: band(at: top, height: rowHeight))]
            }
            return MonthGrid(firstMonth.advanced(by: index), options: options).weeks.enumerated().map { row, week in
                WeekFrame(week: week, frame: band(at: top + titleHeight + rowHeight * CGFloat(row), height: rowHeight))
            }
        }
        return rows.filter { isInView($0.frame) }
    }

    /// The months' titles that show at `offset`, in the view's coordinates. Weeks have none.
    public func titles(at offset: CGFloat) -> [(month: Month, frame: CGRect)] {
        guard unit == .months else { return [] }
        let titles = indices(at: offset).map { index in
            (month: firstMonth.advanced(by: index), frame: band(at: top(of: index) - offset, height: titleHeight))
        }
        return titles.filter { isInView($0.frame) }
    }

    /// Where a fling from `offset` at `velocity` points a second comes to rest: with a month or a week at the top.
    public func restingOffset(from offset: CGFloat, velocity: CGFloat = 0) -> CGFloat {
        let target = offset.coasted(at: velocity.isNaN ? 0 : velocity).held(to: offsets)
        let index = index(at: target)
        let (above, below) = (top(of: index), top(of: index + 1))
        return target - above <= below - target ? above : below
    }

    // Months and weeks are counted from the one that holds 1 January 1970.

    private func week(of day: Day) -> Int {
        (day - Day(number: 0).startOfWeek(firstWeekday: options.locale.firstWeekday)).floorDivided(
            by: WeekGrid.dayCount)
    }

    private func index(of day: Day) -> Int {
        unit == .weeks ? week(of: day) : firstMonth.distance(to: Month(containing: day, in: firstMonth.system))
    }

    private func top(of index: Int) -> CGFloat {
        guard unit == .months else { return rowHeight * CGFloat(index) }

        var rows = 6 * index
        if firstMonth.system.hasGregorianMonths {
            let above = Self.rowsAboveMonths[options.locale.firstWeekday.rawValue - 1]
            let cycles = index.floorDivided(by: Self.cycleMonths)
            rows = cycles * above[Self.cycleMonths] + above[index.modulo(Self.cycleMonths)]
        }
        return rowHeight * CGFloat(rows) + titleHeight * CGFloat(index)
    }

    /// The mean height is off by a month or two at most.
    private func index(at offset: CGFloat) -> Int {
        var index = Int(offset / top(of: Self.cycleMonths) * CGFloat(Self.cycleMonths))
        while top(of: index) > offset {
            index -= 1
        }
        while top(of: index + 1) <= offset {
            index += 1
        }
        return index
    }

    private func indices(at offset: CGFloat) -> ClosedRange<Int> {
        let offsets = offsets
        return index(at: offset.held(to: offsets))...index(at: (offset + size.height).held(to: offsets))
    }

    private func band(at top: CGFloat, height: CGFloat) -> CGRect {
        CGRect(x: 0, y: top, width: size.width, height: height)
    }

    private func isInView(_ frame: CGRect) -> Bool { frame.maxY > 0 && frame.minY < size.height }
}
