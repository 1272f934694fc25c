// Reads calendar.ics, lists a selected day, adds an event, and writes planned.ics.
import CalKit
import Foundation

func printEvents(of source: some EventSource, on day: Day, in zone: Zone) throws {
    for occurrence in try source.occurrences(on: day, in: zone) {
        print("  \(zone.wallTime(at: occurrence.start)) \(occurrence.summary)")
    }
}

let berlin: Zone = try ZoneDatabase().zone(named: "Europe/Berlin")
var file: ICSFile = try ICSFile(contentsOf: URL(filePath: "calendar.ics"))

let grid: MonthGrid = MonthGrid(Month(2014, 9), firstWeekday: .monday)
print(grid.title)
for week in grid.weeks {
    print(week.cells.map { String(format: "%3d", $0.number) }.joined())
}

var selection: DaySelection = DaySelection(.single)
selection.tap(grid.weeks[1].cells[2].day)
let day: Day = selection.days[0]
print("Selected \(day):")
try printEvents(of: file, on: day, in: berlin)

let afternoon: Date = berlin.date(at: WallTime(day, hour: 15))
try file.add(Event("Dentist", start: EventTime(afternoon, in: berlin)))
let output: URL = URL(filePath: "planned.ics")
try file.write(to: output)

print("Read back:")
try printEvents(of: ICSFile(contentsOf: output), on: day, in: berlin)
