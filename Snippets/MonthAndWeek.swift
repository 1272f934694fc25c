// The manual's month view and timeline. Run it where there is a `samples` folder; it writes files beside that.

// snippet.start
import CalKit
import Foundation

let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
let locale = CalendarLocale(identifier: "en_GB")
let today = Day(2014, 9, 10)
let bounds = CGRect(x: 0, y: 0, width: 900, height: 600)
let store = EventStore(at: URL(filePath: "views.db"))
try store.importEvents(from: ICSInput.load(["samples"]))
// snippet.end

// snippet.month
var navigator = MonthNavigator(focus: today, options: .init(locale: locale))
let geometry = GridGeometry(grid: navigator.grid, size: bounds.size)
let month = try store.agenda(for: navigator.grid.days, in: berlin)
let layout = MonthLayout(month.spans, in: berlin, geometry: geometry)
for cell in navigator.grid.weeks[0].cells { print(cell.number, geometry.frame(of: cell.day) ?? .zero) }
for event in layout.eventFrames { print(month.occurrences[event.index].title, event.frame) }
// snippet.end

// snippet.input
if let day = geometry.day(at: CGPoint(x: 300, y: 200)) {
    print(navigator.tap(day).changedDays.sorted(), navigator.selection.days)
}
if let transition = navigator.move(by: 1, .month).transition {
    print(transition.frame(at: 0.5).rows.map(\.position))
}
// snippet.end

// snippet.timeline
let week = try store.agenda(for: locale.week(containing: today), in: berlin)
var timeline = Timeline(week.spans, days: week.days, in: berlin, frame: bounds, secondZone: .utc)
timeline.scroll(toHour: 8)
for line in timeline.hourLines { print(locale.clockTime(line.time), line.y) }
for event in timeline.eventFrames { print(week.occurrences[event.index].title, event.frame) }
// snippet.end

// snippet.drawing
let drawing = TimelineSheet(week, calendars: try store.calendars(), locale: locale).drawing(of: timeline)
try drawing.svg.write(toFile: "week.svg", atomically: true, encoding: .utf8)
// snippet.end

// snippet.drag
if var drag = EventDrag(from: CGPoint(x: 170, y: 80), on: timeline) {
    drag.move(to: CGPoint(x: 500, y: 400), on: timeline)
    print(drag.preview(on: timeline).map(\.frame))

    if let span = drag.result, let index = drag.index {
        let occurrence = week.occurrences[index]
        let changes = TypedChanges(details: EventChanges(span: span, of: occurrence, in: berlin))
        try store.perform(.edit(Change.Target(occurrence, scope: .this), changes), ChangeOptions(zone: berlin))
        print("Moved", occurrence.title)
    }
}
// snippet.end
