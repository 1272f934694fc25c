// Selects a range of days and sets a timer, with neither libical nor SQLite.
import CalDates
import CalGrid
import CalPickers

let grid: MonthGrid = MonthGrid(Month(2014, 9), firstWeekday: .monday)
var selection: DaySelection = DaySelection(.range)
selection.tap(grid.weeks[1].cells[4].day)
selection.tap(grid.weeks[2].cells[0].day)
print("\(grid.title): \(selection.days.map(\.description).joined(separator: ", "))")

var timer: DigitWheels = try DigitWheels(.minutesSeconds, value: 90)
timer.step(wheel: 1, forward: true)
print("Timer: \(timer.text), or \(Int(timer.value)) seconds")
