import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
var file = try ICSFile(contentsOf: URL(filePath: "samples/work.ics"))
let grid = MonthGrid(Month(2014, 9), firstWeekday: .monday)
for week in grid.weeks { print(week.cells.map(\.number)) }
for occurrence in try file.occurrences(on: Day(2014, 9, 10), in: berlin) { print(occurrence.summary) }
try file.add(Event("Day off", start: .allDay(Day(2014, 9, 12))))
try file.write(to: URL(filePath: "changed.ics"))
