import CalDates
import CalGrid

/// A day counted from the start of September 2014, whose first is a Monday.
func september(_ number: Int) -> Day {
    Day(2014, 8, 31) + number
}

func september(_ numbers: ClosedRange<Int>) -> ClosedRange<Day> {
    september(numbers.lowerBound)...september(numbers.upperBound)
}

extension MonthGrid.Options {
    static var rightToLeft: MonthGrid.Options {
        var options = MonthGrid.Options()
        options.locale.isRightToLeft = true
        return options
    }
}
