// The examples of the page on identity and coding. Run it where there is a `samples` folder.

import CalKit
import Foundation

let file = try ICSFile(contentsOf: URL(filePath: "samples"))
let today = Day(2014, 9, 10)

// snippet.identity
let agenda = try file.agenda(for: today.month.days, in: .current)
let selected: Occurrence.ID? = agenda.occurrences.first?.id
let later = try file.agenda(for: today.month.days, in: .utc)
print(later.occurrences.first { $0.id == selected }?.summary ?? "gone")
// snippet.end

// snippet.coding
let data = try JSONEncoder().encode(file.series(touching: today...today))

let decoder = JSONDecoder()
decoder.userInfo[.zoneDatabase] = ZoneDatabase()
var copy = ICSFile()
for series in try decoder.decode([EventSeries].self, from: data) {
    try copy.save(series)
}
// snippet.end

// snippet.restoring
let selection = DaySelection(.range, days: [today, today + 3])
var navigator = MonthNavigator(focus: today, selection: selection)
navigator.page(by: 1)
print(CalendarLocale.current.title(of: navigator.grid.month), navigator.selection.days)
// snippet.end
